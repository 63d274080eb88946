"""Builds the runtime and the benchmarks for each commit, and keeps the results."""
