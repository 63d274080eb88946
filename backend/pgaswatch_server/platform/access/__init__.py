"""Authentication and authorisation: who the caller is, and what they may do."""
