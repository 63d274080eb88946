import random
from collections import Counter
from datetime import datetime, timezone
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pgaswatch.batch.adaptive import LAUNCHES_AFTER_A_MOVE, MOST_LAUNCHES, run_adaptively
from pgaswatch.batch.folder import Launching
from pgaswatch.batch.outcome import BatchOutcome, Measurement
from pgaswatch.batch.pairs import Pairs
from pgaswatch.batch.plan import BuiltCommit, Launch, Plan
from pgaswatch.documents.runs import Commit, Result, label_hash
from pgaswatch.measuring.config.loading import load_config
from pgaswatch.measuring.scheduling.baselines import KEPT_COMMITS, Baselines
from pgaswatch.measuring.scheduling.durations import Durations
from pgaswatch.measuring.scheduling.planning import Planner, shuffled_rounds
from pgaswatch.statistics.constants import USUAL_LAUNCHES
from pgaswatch.statistics.experiments.further_launches import (
    COMMITS_TO_ADAPT,
    evidence_of_change,
    timings_of,
)
from pgaswatch.statistics.experiments.samples_by_series import Step

NAMES = ("rma", "gups", "halo", "rpc")
HISTORY = 30


def timed(name, value, **fields):
    fields = {"unit": "s", "better": "lower", **fields}
    return Result(benchmark=name, metric="time", samples=[value], **fields)


def quiet(name, build, chance):
    return [timed(name, chance.lognormvariate(0, 0.005))]


def launches_with(controls):
    programs = [(name, name) for name in NAMES] + [(name, f"{name}-mpi") for name in controls]
    return [
        Launch(program=each, benchmark=name, variants=["v"], ranks=2, nodes=1, control=each != name)
        for name, each in programs
    ]


def built(count, branch="main"):
    at = datetime.now(timezone.utc)
    commits = (Commit(hash=label_hash(str(number)), committed_at=at) for number in range(count))
    return [BuiltCommit(commit=commit, branch=branch, programs={}) for commit in commits]


def plan_of(builds, launches):
    return Plan(
        purpose="sweep",
        builds=builds,
        launches=launches,
        order=shuffled_rounds(len(builds), MOST_LAUNCHES),
        baseline_branch="main",
        size="smoke",
        variables={},
        launch_timeout=1,
        settings={},
        expected_seconds=1,
        limit_seconds=None,
    )


def launches_made(
    now, before=quiet, *, builds=1, controls=(), history=HISTORY, branch="main", **fields
):
    """By build and program, if not 1. `now` and `before` give a launch's results."""
    chance, made = random.Random(fields.pop("seed", 1)), Counter()
    random.seed(1)
    plan = plan_of(built(builds, branch), launches_with(controls))
    plan.builds[0].is_anchor = fields.pop("anchor", False)
    plan = plan.model_copy(update=fields)
    plan.baselines = [
        [
            [timings_of(before(launch.program, age, chance)) for _ in range(3)]
            for age in range(-history, 0)
        ]
        for launch in plan.launches
    ]

    def take(turn, step, launch):
        assert plan.order[turn] == step.build
        made[step.build, launch.program] += 1
        return now(launch.program, step.build, chance)

    run_adaptively(plan, take, lambda *_: None, made.total)
    usual = plan.fixed_rounds or 1
    return {step: n for step, n in made.items() if n != usual or plan.builds[step[0]].is_anchor}


def slowed(names, factor=1.05, since=0):
    def results(name, build, chance):
        is_slowed = name in names and build >= since
        return [timed(name, chance.lognormvariate(0, 0.005) * (factor if is_slowed else 1))]

    return results


def test_quiet_and_unchanged_series_are_launched_once():
    assert launches_made(quiet, builds=3) == {}


@pytest.mark.parametrize("factor", [1.06, 1.5, 20, 0.5])
def test_a_series_that_has_just_moved_is_launched_most(factor):
    assert launches_made(slowed(["gups"], factor)) == {(0, "gups"): LAUNCHES_AFTER_A_MOVE}


def test_a_move_is_no_longer_new_after_some_commits():
    lately, long_ago = (slowed(["gups"], since=since) for since in (-1, -12))
    assert launches_made(lately, lately) == {(0, "gups"): LAUNCHES_AFTER_A_MOVE}
    assert launches_made(long_ago, long_ago) == {}


def test_a_noisy_series_gets_the_spare_launches():
    def noisy(name, build, chance):
        return [timed(name, chance.lognormvariate(0, 0.2 if name == "halo" else 0.005))]

    made = launches_made(noisy, noisy, builds=8)
    assert {name for _, name in made} == {"halo"}
    assert sum(made.values()) - len(made) >= 3


def test_the_commit_before_a_move_and_the_control_are_launched_again_too():
    made = launches_made(slowed(["gups"], since=2), builds=3, controls=["gups", "rma"])
    assert made == {
        (1, "gups"): USUAL_LAUNCHES,
        (1, "gups-mpi"): USUAL_LAUNCHES,
        (2, "gups"): LAUNCHES_AFTER_A_MOVE,
        (2, "gups-mpi"): LAUNCHES_AFTER_A_MOVE,
    }


@pytest.mark.parametrize(
    ("fixed_rounds", "expected"),
    [(None, {(0, "gups"): 3, (1, "gups"): 4}), (1, {(0, "gups"): 2})],
)
def test_an_anchor_is_launched_only_where_something_moved(fixed_rounds, expected):
    batch = {"builds": 2, "anchor": True, "fixed_rounds": fixed_rounds}
    assert launches_made(quiet, **batch) == {}
    assert launches_made(slowed(["gups"], 1.2, since=1), **batch) == expected


def test_a_move_that_the_anchor_shares_gets_no_further_launches():
    made = launches_made(slowed(["gups"], 1.05), builds=2, anchor=True)
    assert made == {(0, "gups"): 3, (1, "gups"): 4}


def test_a_step_of_two_deviations_is_mostly_followed_with_its_anchor():
    def noisy(factor):
        def results(name, build, chance):
            is_slowed = name == "gups" and build == 1
            return [timed(name, chance.lognormvariate(0, 0.04) * (factor if is_slowed else 1))]

        return results

    def anchor_launches(factor, seed):
        made = launches_made(noisy(factor), noisy(1), builds=2, anchor=True, history=12, seed=seed)
        return made.get((0, "gups"), 0)

    moved, unmoved = ([anchor_launches(by, seed) for seed in range(12)] for by in (1.09, 1))
    assert median(moved) > LAUNCHES_AFTER_A_MOVE
    assert median(unmoved) == 0


def test_commits_of_one_second_can_have_an_anchor():
    made = launches_made(slowed(["gups"], 1.2, since=1), builds=3, anchor=True)
    assert made[0, "gups"] == USUAL_LAUNCHES


def test_a_program_with_the_same_code_needs_no_anchor_unless_it_is_a_trial():
    def anchors(new_family):
        plan = plan_of(built(2), launches_with(())[:1])
        plan.launches[0].program, plan.baselines = "rma-gasnet", [[]]
        for build, family in zip(plan.builds, ("old", new_family), strict=True):
            build.fingerprints = {"rma": (family, family), "rma-gasnet": ("same", "same")}
        anchor, new = Step(0, 0), Step(1, 0)
        timings = {anchor: [], new: [timings_of([timed("rma", 1)])]}
        return Pairs(plan, [new], [anchor], timings).unproven() - {new}

    assert (anchors("new"), anchors("old")) == (set(), {Step(0, 0)})


def test_a_batch_takes_no_longer_than_three_rounds_even_if_everything_moved():
    assert launches_made(slowed(NAMES, 2)) == {(0, name): USUAL_LAUNCHES for name in NAMES}


@pytest.mark.parametrize(
    "fields",
    [{"status": "failed", "message": "it crashed"}, {"disturbed": True}, {"variant": "new"}],
)
def test_a_series_that_lost_its_timing_or_is_new_gets_the_usual_launches(fields):
    def results(name, build, chance):
        return [timed(name, 1, **(fields if name == "rpc" else {}))]

    assert launches_made(results) == {(0, "rpc"): USUAL_LAUNCHES}


@pytest.mark.parametrize("case", [{"history": 3}, {"branch": "release/1"}])
def test_without_a_history_of_its_own_branch_a_commit_gets_the_usual_launches(case):
    assert launches_made(quiet, **case) == {(0, name): USUAL_LAUNCHES for name in NAMES}


@settings(max_examples=30, derandomize=True)
@given(
    st.lists(
        st.lists(st.floats(1e-12, 1e12), min_size=1, max_size=3),
        min_size=COMMITS_TO_ADAPT,
        max_size=COMMITS_TO_ADAPT + 3,
    )
)
def test_a_rate_has_the_same_odds_as_its_time(times):
    def odds(result_of):
        return evidence_of_change(
            [[timings_of([result_of(each)]) for each in own] for own in times]
        )

    of_times = odds(lambda time: timed("rma", time))
    assert odds(lambda time: timed("rma", 1 / time, better="higher")) == pytest.approx(
        of_times, abs=0.1
    )


@pytest.mark.parametrize(("minutes", "is_adaptive"), [(15, True), (5, False)])
def test_a_short_queue_splits_by_benchmark_or_else_into_whole_rounds(
    tmp_path, minutes, is_adaptive
):
    (tmp_path / "runner.toml").write_text(
        'project = "p"\nmachine = "m"\n[runtime]\nkind = "shmem"\nrepository = "."\n'
        f'build = ["make"]\n[scheduler]\nkind = "slurm"\nmax_minutes = {minutes}\n'
    )
    # Until it has run, each of these is taken to need 6 s, so a benchmark needs 7.2 minutes.
    planner = Planner(load_config(tmp_path / "runner.toml"), Durations(tmp_path / "d"), "nightly")
    plans = planner.adaptive_measurements(
        built(COMMITS_TO_ADAPT), launches_with(NAMES), {}, Baselines(tmp_path), "main"
    )
    assert {bool(plan.baselines) for plan in plans} == {is_adaptive}
    assert len(plans) == len(NAMES) * (1 if is_adaptive else 3)
    assert {tuple(each.program for each in plan.launches) for plan in plans} == {
        (name, f"{name}-mpi") for name in NAMES
    }
    assert all(plan.expected_seconds <= plan.limit_seconds <= 60 * minutes for plan in plans)


def test_baselines_keep_the_newest_commits_until_the_settings_change(tmp_path):
    baselines, now = Baselines(tmp_path / "baselines"), datetime.now(timezone.utc)
    plan = plan_of(built(KEPT_COMMITS + 5), launches_with(()))
    measurements = [
        Measurement(
            Launching(at=now, turn=0, build=build, launch=0), now, [timed("rma", build + 1)], []
        )
        for build in plan.order
    ]
    for _ in range(2):
        baselines.learn(plan, BatchOutcome(None, measurements, None, 0))

    later = plan.model_copy(update={"builds": plan.builds[-1:]})
    assert baselines.before(later)[0] == [
        [timings_of([timed("rma", build + 1)])] * MOST_LAUNCHES
        for build in range(5, KEPT_COMMITS + 4)
    ]
    assert baselines.before(later.model_copy(update={"settings": {"size": "paper"}}))[0] == []


def test_a_runner_adapts_from_its_earlier_batches_unless_launches_is_set(napper):
    (napper.folder / "nap.sh").write_text(
        """echo '{"metric": "work", "unit": "steps", "better": "lower", "samples": ['"""
        """$(<"$PGASWATCH_PREFIX/seconds")']}'"""
    )
    napper.edit("launches = 3\n", "")
    *early, same, slower, last = napper.add(*[100] * COMMITS_TO_ADAPT, 105, 105)
    assert napper("run", *early)[0] == 0
    assert napper("run", "--dry-run", same)[0] == 0
    assert "1 to 12 times each of" in napper.output
    assert napper("run", same)[0] == 0
    assert napper.stored()[same] == 1
    assert napper("run", slower)[0] == 0
    napper.edit("controls = false", "controls = false\nlaunches = 2")
    assert napper("run", last)[0] == 0

    stored = napper.stored()
    assert {stored[commit] for commit in early} == {USUAL_LAUNCHES}
    # As the anchor of a commit that moved.
    assert stored[same] >= USUAL_LAUNCHES
    assert stored[last] == 2
    assert stored[slower] >= USUAL_LAUNCHES
