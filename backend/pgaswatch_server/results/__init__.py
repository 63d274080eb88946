"""Storing runs, reading their series, and correcting how they count."""
