"""Compares adaptive launches with three of each, on recorded launches of a real runtime."""
