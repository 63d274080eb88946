"""What `pgaswatch run` would build, submit and spend."""

from collections.abc import Iterator, Sequence

from pgaswatch.batch.plan import Subject
from pgaswatch.runner.measured import commits_to_run
from pgaswatch.runner.planning import Planner
from pgaswatch.runner.settings import RunnerConfig
from pgaswatch.runner.station import open_station
from pgaswatch.runner.sweeping import Sweep


def preview(config: RunnerConfig, revisions: Sequence[str]) -> Iterator[str]:
    with open_station(config) as station:
        station.history.fetch()
        # A dry run changes nothing on the server, so it goes by this runner's own records.
        if not (commits := commits_to_run(station, revisions, None)):
            return
        yield "Builds:"
        for commit in commits:
            state = "cached" if station.builder.is_built(commit) else "build "
            yield f"  {state} {station.history.title_of(commit)}"
        yield "Each build runs:" if config.runtime.build else "Each builds only the benchmarks."
        yield from (f"  {step}" for step in config.runtime.build)

        wanted = Sweep.of_everything(config)
        subjects = [Subject(commit=commit, branch="", programs={}) for commit in commits]
        plans = Planner(config, station.durations, wanted.size).sweep(subjects, wanted.launches, {})
        for number, plan in enumerate(plans, start=1):
            yield (
                f"\nBatch {number} of {len(plans)}: nodes={plan.nodes}, "
                f"about {plan.expected_seconds / 60:.1f} min, {len(plan.order)} times each of:"
            )
            for it in plan.launches:
                notes = [f"ranks={it.ranks}", *(["control"] if it.control else [])]
                yield f"  {it.program} ({', '.join(notes)}) {' '.join(it.launcher or [])}".rstrip()
            if config.scheduler.kind != "local":
                yield station.batches.queue.script(plan, station.workspace.batches / "BATCH")

        is_known = station.durations.knows(wanted.launches, wanted.size)
        source = "by earlier launches" if is_known else "a guess until each program has run once"
        yield f"\nAbout {sum(it.expected_node_hours for it in plans):.3g} node-hours ({source})."
