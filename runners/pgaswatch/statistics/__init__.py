"""Pure functions that the runner and the service share, so a verdict is the same on both."""
