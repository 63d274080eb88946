"""Programs that measure pgaswatch itself, for the figures in docs/performance.md."""
