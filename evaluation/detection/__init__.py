"""Scores the detector from outside, through `pgaswatch detect` and the API."""
