"""What tests, demos and evaluations run on: a service, Slurm, Chromium and a sample runtime."""
