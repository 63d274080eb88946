"""The worker's job: from stored results to changes and alerts."""
