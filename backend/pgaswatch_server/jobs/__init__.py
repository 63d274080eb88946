"""Work for agents: ad-hoc jobs, re-runs of alerts, and who measures which commit."""
