"""Builds the benchmark suite against a runtime, launches it, and reads its results."""
