"""One file for each kind of runtime, with all that the runner needs to know of it."""
