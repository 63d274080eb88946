"""What a config has spent, by its batches' own records. A day is the login node's calendar day."""

from collections.abc import Iterable
from datetime import datetime

from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.outcome import read_outcome
from pgaswatch.errors import InputError
from pgaswatch.measuring.config.settings import BudgetConfig
from pgaswatch.measuring.scheduling.batches import Batches, receipt_of

# The share of a day's budget for new commits. The rest is kept for confirming regressions.
NIGHTLY_SHARE = 0.75


def spent_on(folders: Iterable[BatchFolder]) -> float:
    return sum(receipt.node_hours for folder in folders if (receipt := receipt_of(folder)))


def used_so_far(folders: Iterable[BatchFolder]) -> float:
    """Also counts the batches that are running, or were stopped and not yet collected."""
    return sum((receipt_of(folder) or read_outcome(folder)).node_hours for folder in folders)


def require_affordable(node_hours: float, budget: BudgetConfig) -> None:
    allowed = min(budget.node_hours_per_job, budget.node_hours_per_day)
    if node_hours > allowed:
        raise InputError(
            f"this takes at least {node_hours:.2g} node-hours, and the budget allows a job "
            f"{allowed:g}; choose fewer families, variants or ranks"
        )


def left_today(budget: BudgetConfig, batches: Batches) -> float:
    """A batch that has not ended counts with what it is expected to take."""
    today, spent = datetime.now().astimezone().date(), 0.0
    for folder in batches.named():
        if (receipt := receipt_of(folder)) is None:
            spent += folder.plan.expected_node_hours
        elif receipt.ended_at.astimezone().date() == today:
            spent += receipt.node_hours
    return max(budget.node_hours_per_day - spent, 0)
