"""Text for people: progress lines, units, error messages, and decoding their files."""
