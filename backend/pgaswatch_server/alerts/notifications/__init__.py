"""Notifications of new alerts, through channels such as email, and in an Atom feed."""
