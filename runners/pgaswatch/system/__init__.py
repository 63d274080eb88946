"""What a machine offers: processes, files, git, runtimes and text."""
