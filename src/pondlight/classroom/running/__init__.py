"""Running a pupil's file where no mistake in it can stop the window or touch the computer.

`reloader`, `ticks`, `marks` and `run` are the window's side. `worker` is the child process: it
loads a `program` into the sandbox, puts it through a `rehearsal`, and has a `judge` ask the goals.
"""
