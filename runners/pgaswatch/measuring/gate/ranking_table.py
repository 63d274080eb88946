"""A sweep of one variable, as a table."""

from collections import Counter
from collections.abc import Sequence

from pgaswatch.errors import PgaswatchError
from pgaswatch.statistics.experiments.ranking import Ranking
from pgaswatch.system.text.decoding import printable
from pgaswatch.system.text.tables import in_markdown, markdown_table, plain_table
from pgaswatch.system.text.units import format_value


def ranking_table(rankings: Sequence[Ranking], values: Sequence[str], *, markdown: bool) -> str:
    if not rankings:
        raise PgaswatchError("nothing to compare: no value gave a series that no work disturbed")
    rows = [["Series", *values, "Best"], *(_row(ranking, values) for ranking in rankings)]
    wins = Counter(values[each.best[0]] for each in rankings if len(each.best) == 1)
    clear = ", ".join(f"{value} in {count}" for value, count in wins.most_common()) or "none"
    summary = f"Of {len(rankings)} series, the one best value is {clear}."
    if any(None in ranking.levels for ranking in rankings):
        summary += " A dash marks a value that failed, or gave no timing."
    if markdown:
        numeric = list(range(1, len(values) + 1))
        return "\n".join([in_markdown(summary), "", *markdown_table(rows, numeric=numeric)])
    return "\n".join([*plain_table(rows), "", printable(summary)])


def _row(ranking: Ranking, values: Sequence[str]) -> list[str]:
    levels = ["-" if each is None else format_value(each, ranking.unit) for each in ranking.levels]
    is_level = len(ranking.best) == len(values)
    best = "no clear difference" if is_level else " or ".join(values[at] for at in ranking.best)
    return [ranking.series.label(), *levels, best]
