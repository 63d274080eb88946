"""Measuring commits, comparing and bisecting, for the commands and the agent alike."""
