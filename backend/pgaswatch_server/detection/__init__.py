"""From stored results to changes: steps, drifts, failures and broken claims."""
