"""Tokens, members, and browser sign-in by token or OpenID Connect."""
