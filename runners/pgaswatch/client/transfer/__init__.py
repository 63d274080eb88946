"""Moves results between files and a server."""
