"""Groups changes into alerts, and writes what each one says."""
