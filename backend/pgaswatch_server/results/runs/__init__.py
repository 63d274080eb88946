"""Reads stored runs and their failures. A run never changes."""
