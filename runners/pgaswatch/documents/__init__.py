"""What the runner and the service send each other."""

from pgaswatch.documents.runs import Commit, CommitGraph, Result, Run, StoredResult, label_hash

__all__ = ["Commit", "CommitGraph", "Result", "Run", "StoredResult", "label_hash"]
