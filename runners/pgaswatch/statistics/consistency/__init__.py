"""Faults that need no history: what any runtime should satisfy, and cliffs in a sweep."""
