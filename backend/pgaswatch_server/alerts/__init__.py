"""Alerts, the changes behind them, and the journal of their triage."""
