"""The one model of change: levels, noise, and the odds of a step. docs/detection.md has it."""
