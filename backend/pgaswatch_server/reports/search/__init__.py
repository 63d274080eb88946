"""Search over benchmarks, commits and alerts."""
