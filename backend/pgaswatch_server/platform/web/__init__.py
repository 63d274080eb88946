"""What all routes share: sessions, errors, paging and limits."""
