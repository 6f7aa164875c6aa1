"""Only the tests install SciPy. A command must work without it, and Numba then starts sooner."""

import sys

sys.modules["scipy"] = None
