"""The commands of `python -m pgaswatch_server`."""
