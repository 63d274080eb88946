"""What `pgaswatch run` would build, submit and spend."""

from collections.abc import Iterator, Sequence

from pgaswatch.batch.adaptive import MOST_LAUNCHES
from pgaswatch.batch.plan import BuiltCommit, Plan
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.workflows.commits import MeasurementRequest
from pgaswatch.measuring.workflows.context import open_context
from pgaswatch.measuring.workflows.revisions import commits_to_run


def preview(config: RunnerConfig, revisions: Sequence[str]) -> Iterator[str]:
    with open_context(config) as context:
        context.history.fetch()
        # A dry run changes nothing on the server, so it goes by this runner's own records.
        if not (commits := commits_to_run(context, revisions, None)):
            return
        yield "Builds:"
        for commit in commits:
            state = "cached" if context.builder.is_built(commit) else "build "
            yield f"  {state} {context.history.title_of(commit)}"
        yield "Each build runs:" if config.runtime.build else "Each builds only the benchmarks."
        yield from (f"  {step}" for step in config.runtime.build)

        wanted = MeasurementRequest.of_everything(context)
        builds = [BuiltCommit(commit=commit, branch="", programs={}) for commit in commits]
        plans = wanted.plans(context, builds, {})
        yield f"\n{_describe_launches(config, plans)}"
        for number, plan in enumerate(plans, start=1):
            minutes = f"{plan.expected_seconds / 60:.1f} min"
            extent = (
                f"at most about {minutes}, {len(builds)} to {len(plan.order)}"
                if plan.baselines
                else f"about {minutes}, {len(plan.order)}"
            )
            yield f"\nBatch {number} of {len(plans)}: nodes={plan.nodes}, {extent} times each of:"
            for launch in plan.launches:
                notes = [f"ranks={launch.ranks}", *(["control"] if launch.control else [])]
                launcher = " ".join(launch.launcher or [])
                yield f"  {launch.qualified_program} ({', '.join(notes)}) {launcher}".rstrip()
            if config.scheduler.kind != "local":
                yield context.batches.queue.script(plan, context.workspace.batches / "BATCH")

        is_known = context.durations.knows(wanted.launches, wanted.size)
        source = "by earlier launches" if is_known else "a guess until each program has run once"
        node_hours = sum(plan.expected_node_hours for plan in plans)
        about = "At most about" if any(plan.baselines for plan in plans) else "About"
        yield f"\n{about} {node_hours:.3g} node-hours ({source})."


def _describe_launches(config: RunnerConfig, plans: Sequence[Plan]) -> str:
    suite = config.suite
    if suite.launches != "adaptive":
        return f"Launches of each commit: {suite.launches}, as suite.launches says."
    if any(plan.baselines for plan in plans):
        return f"Launches of each commit: adaptive, from 1 to {MOST_LAUNCHES}."
    why = (
        "installed releases are too few to adapt to"
        if config.runtime.releases
        else "adapting needs earlier timings, and all rounds in one batch"
    )
    return f"Launches of each commit: {suite.rounds}, since {why}."
