"""The code that runs inside the sandbox, beside the pupil's. Nothing that it reports is trusted."""
