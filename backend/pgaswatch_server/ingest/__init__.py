"""Stores uploaded runs."""
