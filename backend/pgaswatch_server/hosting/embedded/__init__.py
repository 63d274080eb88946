"""`pgaswatch up`: every part of the service, run from one data folder."""
