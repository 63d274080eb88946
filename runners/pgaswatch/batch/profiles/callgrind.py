"""Rebuilds call stacks from Callgrind's output, in which each function is split by its callers."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from pgaswatch.batch.profiles.stacks import TIMED_REGION, Address, AddressStack

# A call with less than this share of the total is not followed, which bounds the work.
_SMALLEST_SHARE = 1e-5

_Context = tuple[str, str]
"""A binary, and a function's name followed by those of its callers."""


@dataclass
class _Costs:
    own: Counter[int] = field(default_factory=Counter)
    calls: Counter[tuple[int, _Context]] = field(default_factory=Counter)
    """By the address of the call, and what it calls."""

    @property
    def total(self) -> int:
        return self.own.total() + self.calls.total()


def read_callgrind(text: str) -> dict[AddressStack, float]:
    """The instructions of each stack. Strings and positions must not be compressed."""
    contexts = _parse(text)
    stacks: defaultdict[AddressStack, float] = defaultdict(float)
    roots = [context for context in contexts if _name_of(context) == TIMED_REGION]
    least = _SMALLEST_SHARE * sum(contexts[root].total for root in roots)

    def descend(path: list[_Context], above: AddressStack, weight: float) -> None:
        context = path[-1]
        costs = contexts[context]
        # A function that its caller calls from several lines is shared among them in proportion.
        scale = weight / costs.total
        for address, cost in costs.own.items():
            stacks[(*above, Address(context[0], address, _name_of(context)))[1:]] += cost * scale
        for (address, callee), cost in costs.calls.items():
            here = (*above, Address(context[0], address, _name_of(context)))
            if callee in contexts and callee not in path and cost * scale > least:
                descend([*path, callee], here, cost * scale)
            else:
                stacks[here[1:]] += cost * scale

    for root in roots:
        descend([root], (), contexts[root].total)
    return stacks


def _name_of(context: _Context) -> str:
    name = context[1].partition("'")[0]
    return "" if name.startswith("0x") else name


def _parse(text: str) -> dict[_Context, _Costs]:
    contexts: defaultdict[_Context, _Costs] = defaultdict(_Costs)
    named: dict[str, str] = {}
    for line in text.split("\n"):
        if not line.startswith("0x"):
            key, _, value = line.partition("=")
            named[key] = value
            continue
        position, _, count = line.partition(" ")
        binary, address, cost = named.get("ob", ""), int(position, 16), int(count or 0)
        costs = contexts[binary, named.get("fn", "")]
        # The line after "calls=" has the whole cost of that call.
        if named.pop("calls", None) is None:
            costs.own[address] += cost
        else:
            costs.calls[address, (named.pop("cob", binary), named.get("cfn", ""))] += cost
    return {context: costs for context, costs in contexts.items() if costs.total}
