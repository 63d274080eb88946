"""Answers on a project's pull requests: `/perf`, merged regressions, and issues."""
