"""One module for each kind of destination. Each has `send(notice)`."""
