"""Compares two commits, or two configs, by their stored results."""
