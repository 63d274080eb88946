"""Retractions, joins and corrected directions: records that say how stored runs count."""
