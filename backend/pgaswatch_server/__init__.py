"""The server: the API, the workers, and the supervisor behind `pgaswatch up`."""
