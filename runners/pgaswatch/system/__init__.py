"""Processes, files, git and signals. Nothing here knows of benchmarks."""
