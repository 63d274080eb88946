"""The service: API, workers and the supervisor behind `pgaswatch up`."""
