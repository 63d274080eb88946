"""One module a format. Each has `recognises(source)` and `read(source)`."""
