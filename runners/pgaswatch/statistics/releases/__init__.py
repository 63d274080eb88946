"""The release report, from comparisons. The service and `pgaswatch report` both write it here."""
