"""Uploads, stored whole and never changed."""
