"""Reads what other tools printed, and turns it into results."""
