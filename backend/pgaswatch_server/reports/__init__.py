"""Answers that are computed from stored results when someone asks."""
