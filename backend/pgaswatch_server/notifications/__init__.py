"""Tells people of new alerts: by mail, by webhook and in a feed."""
