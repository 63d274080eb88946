"""Talking to a server: the HTTP client, and importing and exporting through it."""

from pgaswatch.client.http import Client, ConflictError, RejectedError, UnreachableError

__all__ = ["Client", "ConflictError", "RejectedError", "UnreachableError"]
