"""Reads what perf and Valgrind recorded of two builds, and finds the difference."""
