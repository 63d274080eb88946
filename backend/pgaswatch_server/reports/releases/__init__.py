"""What changed between two releases, on every machine."""
