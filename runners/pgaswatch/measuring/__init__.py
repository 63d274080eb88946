"""The login node's work: from a config to builds, batches and verdicts."""
