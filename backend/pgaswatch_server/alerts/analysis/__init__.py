"""The worker's loop: it takes requests, finds the changes, and groups them."""
