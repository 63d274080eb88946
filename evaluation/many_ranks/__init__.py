"""Runs the MPI variants on many simulated ranks, and counts the work outside the timings."""
