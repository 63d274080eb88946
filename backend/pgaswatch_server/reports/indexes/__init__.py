"""One number for each family's speed against the last release."""
