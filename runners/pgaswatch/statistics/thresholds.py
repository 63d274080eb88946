"""The size from which a change matters to a verdict, an alert's priority or a further launch."""

NOTABLE_CHANGE = 0.05
