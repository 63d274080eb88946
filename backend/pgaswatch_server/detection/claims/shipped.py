"""The findings of the suite's papers, which docs/benchmarks.md cites."""

from pgaswatch_server.detection.claims.schemas import Claim

# "Matches" and "no slower" leave this much room; an exact tie could never be decided.
_A_MATCH = 0.95

_EAGER_GUPS_GAINS = {
    "rma-futures": "2.4–13.5×",
    "rma-promises": "9–25%",
    "atomics-futures": "1.5–7.1×",
    "atomics-promises": "1–4%",
}

SHIPPED_CLAIMS = [
    Claim(
        name="eager-operations",
        description="On a node, eager single operations beat deferred ones. Paper: by 46–92%.",
        benchmark="rma",
        subject="upcxx/eager",
        reference="upcxx/defer",
        metrics=["put_latency", "get_latency", "fetch_add_latency"],
        params={"bytes": 8},
    ),
    *(
        Claim(
            name=f"eager-gups-{style}",
            description=f"Eager random updates beat deferred ones. Paper: by {gain}.",
            benchmark="gups",
            subject=f"upcxx/{style}-eager",
            reference=f"upcxx/{style}-defer",
        )
        for style, gain in _EAGER_GUPS_GAINS.items()
    ),
    Claim(
        name="eager-near-localized",
        description="Eager RMA with promises stays near localising by hand. Paper: within 25–36%.",
        benchmark="gups",
        subject="upcxx/rma-promises-eager",
        reference="upcxx/localized",
        at_least=0.64,
    ),
    Claim(
        name="eager-matching",
        description="Eager matching is no slower than deferred. Paper: 0–11% faster.",
        benchmark="matching",
        subject="upcxx/eager",
        reference="upcxx/defer",
        at_least=_A_MATCH,
    ),
    Claim(
        name="bulk-multigrid-matches-mpi",
        description="Bulk UPC++ multigrid matches MPI. Paper: 0.405 s beside 0.409 s.",
        benchmark="minigmg",
        subject="upcxx/bulk",
        reference="mpi/two-sided",
        at_least=_A_MATCH,
    ),
    Claim(
        name="natural-messages-match-bulk",
        description="Fully tuned natural messages match bulk. Paper: untuned, 1.44–2.4× slower.",
        benchmark="hpgmg",
        subject="upcxx/natural-sync",
        reference="upcxx/bulk",
        at_least=_A_MATCH,
    ),
    Claim(
        name="array-near-bulk",
        description="The array variant stays near bulk. Paper: 15–80% slower.",
        benchmark="minigmg",
        subject="upcxx/array",
        reference="upcxx/bulk",
        at_least=1 / 1.8,
    ),
    Claim(
        name="one-sided-irregular-halo",
        description="The one-sided irregular halo beats two-sided. Paper: 10.5 s beside 19.0 s.",
        benchmark="halo",
        subject="upcxx/signal",
        reference="mpi/two-sided",
    ),
    Claim(
        name="pipelined-shift",
        description="The pipelined one-sided shift beats two-sided. Paper: 49.6 s beside 85.3 s.",
        benchmark="shift",
        subject="upcxx/pipelined",
        reference="mpi/two-sided",
    ),
    Claim(
        name="one-sided-slabs",
        description="One-sided slabs beat packed MPI. Paper: 37% faster on average.",
        benchmark="ft",
        subject="upcxx/slabs",
        reference="mpi/packed",
    ),
]
