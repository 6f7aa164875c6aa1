"""Running a pupil's file where no mistake in it can stop the window.

`reloader` and `run` are the window's side. `child` is the other process: it loads a `program`,
puts it through a `rehearsal`, and words whatever goes wrong with `grammar` and `explain`.
"""
