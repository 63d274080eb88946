"""Random actions on two projects. One also gets actions that are undone later, in any order."""

import random
from functools import partial
from itertools import permutations

import pytest

from backend.tests.episodes import CRASH, NEVER, Episode, Story
from backend.tests.test_jobs import finish, lease

STEPS = 16
SHOWN = (
    *("kind", "shape", "cause", "state", "priority", "summary", "note", "withdrawn"),
    *("good_commit", "bad_commit", "fixed_commit", "series_count"),
)
REARRANGING = ("merge", "split")
ACTIONS = ("upload", "retract", "join", "rerun", "note", *REARRANGING * 2)


def picture(project):
    """What people see, without ids, with each alert."""
    alerts = [
        (
            project.changes_of(alert),
            repr(
                [*(alert[field] for field in SHOWN), (alert["confirmation"] or {}).get("verdict")]
            ),
            alert,
        )
        for alert in project.alerts()
    ]
    return sorted(alerts, key=lambda each: each[:2])


def settings(project):
    tuned = project.items(f"{project.route}/series-settings")
    return sorted((each["benchmark"], each["muted"], each["smallest_change"]) for each in tuned)


def act(project, action, seed):
    """Returns its undo, or None if it has none or could not be done."""
    chance = random.Random(seed)
    alerts = [(changes, alert) for changes, _, alert in picture(project) if changes]
    chance.shuffle(alerts)
    if action == "upload":
        project.advance(project.nights + 4)
    elif action == "retract":
        # Each period is a new one, and many overlap.
        first = chance.randrange(4, project.nights - 1)
        period = first - seed / 10**7, first + chance.randint(1, 3)
        return partial(project.undo, project.retract(*period))
    elif action == "join":
        old = chance.choice(sorted(series["benchmark"] for series in project.series()))
        return partial(project.undo, project.rename(old, f"{original(old)}-{seed}"))
    elif action == "note" and alerts:
        project.patch(f"/alerts/{alerts[0][1]['id']}", note=f"note {seed}")
    elif action == "merge":
        for (_, host), (_, absorbed) in permutations(alerts, 2):
            project.merge(host, absorbed)
            return partial(project.unmerge, absorbed)
    elif action == "split":
        for changes, alert in alerts:
            if len(names := sorted({name for name, _ in changes})) > 1:
                part = project.split(alert, chance.choice(names))
                return partial(project.merge, alert, part)
    elif action == "rerun":
        for _, alert in alerts:
            if (asked := project.api.post(f"/alerts/{alert['id']}/confirm")).is_success:
                return partial(project.post, f"/jobs/{asked.json()['id']}/cancel")
    return None


def original(benchmark):
    return benchmark.partition("-")[0]


def answer_reruns(project):
    while job := lease(project):
        finish(project, job, "regression" if job["request"]["kind"] == "compare" else "unclear")


def assert_nothing_is_closed_too_soon(project):
    for changes, _, alert in picture(project):
        lasting = [
            name
            for name, kind in changes
            if kind != "improvement" and project.episodes[original(name)].end >= project.nights
        ]
        if lasting:
            assert alert["state"] != "fixed", alert["summary"]
            assert alert["kind"] != "improvement", alert["summary"]


@pytest.mark.parametrize("seed", range(3))
def test_an_undo_leaves_what_never_doing_it_would_have_left(service, api, seed):
    chance = random.Random(seed)
    episodes = {
        name: Episode(factor, chance.choice([7, 7, 11]), chance.choice([16, 20, NEVER]))
        for name, factor in {"ft": 1.2, "gups": CRASH, "halo": 1.6, "rma": 1.3}.items()
    }
    subject, twin = both = [Story(service, api, **episodes) for _ in range(2)]
    for project in both:
        project.advance(16)
        project.patch(f"/series/{project.series_id('ft')}/settings", smallest_change=0.03)
    waiting = []

    for step in range(STEPS):
        action, own_seed = chance.choice(ACTIONS), 100 * seed + step + 1
        if action not in ("upload", "note") and chance.random() < 0.6:
            if undo := act(subject, action, own_seed):
                waiting.append((action, undo))
        elif not waiting or action in ("upload", "retract"):
            for project in both:
                act(project, action, own_seed)
                if action == "rerun":
                    answer_reruns(project)
        while waiting and (chance.random() < 0.4 or step == STEPS - 1):
            action, _ = chosen = chance.choice(waiting)
            # A split is undone by a merge, and a name may rest on an earlier one.
            if nested := next((kin for kin in (REARRANGING, ["join"]) if action in kin), None):
                chosen = [each for each in waiting if each[0] in nested][-1]
            waiting.remove(chosen)
            chosen[1]()
            assert_nothing_is_closed_too_soon(subject)
        assert_nothing_is_closed_too_soon(subject)
        if not waiting:
            assert [each[:2] for each in picture(subject)] == [each[:2] for each in picture(twin)]
            assert settings(subject) == settings(twin)
