"""Decides, from launches so far, what to launch next and what they show. No input or output."""
