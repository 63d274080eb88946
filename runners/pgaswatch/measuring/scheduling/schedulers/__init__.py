"""One file for each scheduler: its directives, its commands, and what their output means."""
