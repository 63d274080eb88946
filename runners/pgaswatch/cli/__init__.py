"""One file a command. Each imports its work when called, so that `--help` stays quick."""
