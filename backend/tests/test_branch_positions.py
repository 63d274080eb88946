"""The shortcuts for usual uploads place commits as reading the whole graph does."""

import random
from datetime import timedelta
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from backend.tests.generated import START, commit, result, sha
from pgaswatch import documents
from pgaswatch_server.history import positions, service
from pgaswatch_server.history.queries import in_history
from pgaswatch_server.platform.models.commits import Branch, BranchCommit, Commit
from pgaswatch_server.platform.projects.schemas import NewProject
from pgaswatch_server.platform.projects.service import create_project
from pgaswatch_server.results.ingest.service import store_runs
from pgaswatch_server.results.ingest.uploads import Upload

COMMITS = 9
# Each commit's distance to its parent, and how much too early its date is.
LINKS = st.lists(
    st.tuples(st.sampled_from([1, 1, 1, 2, 3]), st.sampled_from([0, 0, 0, 4])),
    min_size=COMMITS,
    max_size=COMMITS,
)
UPLOADS = st.lists(
    st.tuples(
        st.sampled_from(["graph", "graph", "shallow graph", "run", "run without parents"]),
        st.sampled_from(["main", "main", "topic"]),
        st.integers(0, COMMITS - 1),
    ),
    min_size=3,
    max_size=7,
)


def ancestry(links, number):
    distance, too_early = links[number]
    parents = [number - distance] if number >= distance else []
    yield documents.Commit(
        hash=sha(number),
        parents=[sha(parent) for parent in parents],
        committed_at=START + timedelta(hours=number - too_early),
    )
    for parent in parents:
        yield from ancestry(links, parent)


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(LINKS, UPLOADS, st.booleans())
def test_a_graph_gives_the_order_that_a_reordering_would(engine, links, uploads, is_forward):
    with Session(engine) as session:
        project = create_project(session, NewProject(name=f"order-{uuid4().hex}"))
        for kind, name, number in sorted(uploads, key=lambda upload: is_forward * upload[2]):
            commits = list(ancestry(links, number))
            if "graph" not in kind:
                sent = commits[0].model_copy(update={"parents": []} if "without" in kind else {})
                service.record_measured_commit(session, project, name, sent)
                continue
            sent = commits[:2] if "shallow" in kind else commits
            graph = documents.CommitGraph(branch=name, head=sha(number), commits=sent)
            service.record_graph(session, project, graph)
            branch = session.scalar(select(Branch).filter_by(project_id=project.id, name=name))
            with session.begin_nested() as trial:
                before, after = positions.reorder(session, branch)
                trial.rollback()
            assert before == after


def order_of(session, project, branch):
    rows = select(BranchCommit.position, Commit.hash).join(
        Commit, in_history(session, project, branch)
    )
    return [tuple(row) for row in session.execute(rows.order_by(BranchCommit.position))]


def any_upload(chance, heads, commits):
    """Returns a branch, its new commits, and whether they come as a graph."""
    name = chance.choice(["main", "main", "topic", "topic", "only runs"])
    is_graph = name != "only runs" and chance.random() < 0.6
    starts = [heads.get(name), heads["main"], chance.choice(commits).hash]
    parents = [
        each for each in [chance.choice(starts)] if each and (is_graph or chance.random() < 0.6)
    ]
    new = []
    for _ in range(chance.randrange(3) if is_graph and parents else 1):
        hours = len(commits) if is_graph else chance.uniform(-5, len(commits) + 2)
        date = START + timedelta(hours=hours)
        new.append(documents.Commit(hash=sha(len(commits)), parents=parents, committed_at=date))
        commits.append(new[-1])
        parents = [new[-1].hash]
    if not is_graph and chance.random() < 0.4:
        new = [chance.choice(commits)]
    return name, new, parents[0] if is_graph else None


@pytest.mark.parametrize("seed", range(12))
def test_rebases_and_backfills_are_placed_as_by_a_reordering(engine, monkeypatch, seed):
    chance, heads = random.Random(seed), {"main": sha(4)}
    commits = [documents.Commit(**commit(number)) for number in range(5)]

    def upload(name, new, head):
        if head:
            graph = documents.CommitGraph(branch=name, head=head, commits=commits)
            service.record_graph(session, project, graph)
        else:
            results = [result()]
            run = {"id": uuid4(), "project": project.name, "machine": "m", "results": results}
            run = documents.Run(**run, branch=name, commit=new[0], started_at=START)
            store_runs(session, project, [Upload.of(run)])
        return order_of(session, project, name)

    with Session(engine) as session:
        project = create_project(session, NewProject(name=f"order-{uuid4().hex}"))
        upload("main", commits, sha(4))
        upload("topic", [], sha(2))
        for _ in range(12):
            name, new, head = any_upload(chance, heads, commits)
            heads[name] = head or heads.get(name)
            others = {
                other: order_of(session, project, other) for other in {"main", "topic"} - {name}
            }
            with session.begin_nested() as trial, monkeypatch.context() as patch:
                patch.setattr(service, "place", lambda *_: False)
                patch.setattr(service, "move_head", lambda *_: None)
                expected = upload(name, new, head)
                trial.rollback()
            found = upload(name, new, head)
            assert found == expected
            for other, before in others.items():
                positions, hashes = zip(*order_of(session, project, other), strict=True)
                assert positions == tuple(range(len(hashes)))
                assert [each for _, each in before if each not in hashes] == []


def test_a_rebased_branch_and_old_commits_go_on_sharing_the_history(project, engine):
    project.push([commit(number) for number in range(30)])
    for number, fork in [(100, 20), (101, 25), (102, 25)]:
        project.push([commit(number, parents=[sha(fork)])], branch="topic")
        project.upload(commit(number, parents=[sha(fork)]), [result()], branch="topic")
    for number in (-9, -3, -6):
        project.upload(commit(number, parents=[]), [result()])
    project.push([commit(200, parents=[sha(23)])])

    listed = [each["hash"] for each in project.items(f"{project.route}/commits", branch="topic")]
    assert listed[::-1] == [*map(sha, [-9, -6, -3, *range(26), 102])]
    with Session(engine) as session:
        rows = select(func.count()).select_from(BranchCommit).join(Branch)
        # The three that main dropped or shares, and its own three.
        assert session.scalar(rows.where(Branch.head == sha(102), Branch.name == "topic")) == 6


def test_a_new_branch_stores_only_its_own_commits_and_outlives_a_rewritten_main(
    project, api, engine
):
    def listed(branch):
        commits = project.items(f"{project.route}/commits", branch=branch)
        return [each["hash"] for each in reversed(commits)]

    project.push([commit(number) for number in range(30)])
    project.push([commit(100, parents=[sha(20)]), commit(101)], branch="topic")
    expected = [sha(number) for number in [*range(21), 100, 101]]

    assert listed("topic") == expected
    with Session(engine) as session:
        rows = select(func.count()).select_from(BranchCommit).join(Branch)
        of_topic = Branch.head == sha(101), Branch.name == "topic"
        assert session.scalar(rows.where(*of_topic)) == 3
    records = api.get(f"{project.route}/records").json()
    assert [len(each["commits"]) for each in records["branches"]] == [30, 3]
    for main in ("main", "trunk"):
        copy = f"{project.name}-{main}"
        api.post("/projects", json={"name": copy, "main_branch": main}).raise_for_status()
        api.put(f"/projects/{copy}/records", json=records).raise_for_status()
        restored = project.items(f"/projects/{copy}/commits", branch="topic")
        assert [each["hash"] for each in reversed(restored)] == expected

    project.push([commit(200, parents=[sha(5)])])

    assert listed("main") == [sha(number) for number in [*range(6), 200]]
    assert listed("topic") == expected


def test_a_backfilled_commit_reaches_the_branches_that_descend_from_it_and_is_not_copied(
    project, engine
):
    def listed(branch):
        commits = project.items(f"{project.route}/commits", branch=branch)
        return [each["hash"] for each in reversed(commits)]

    def numbered(*numbers):
        return [*map(sha, numbers)]

    side, merge = commit(50, parents=[sha(1)]), commit(4, parents=[sha(3), sha(50)])
    project.push([*map(commit, range(4)), side, merge, commit(5), commit(6)])
    project.measure([2, 3], lambda _: [result()])
    project.push([commit(100, parents=[sha(3)])], branch="early")
    project.push([commit(101, parents=[sha(5)])], branch="late")

    project.upload(commit(-5, parents=[]), [result()])
    project.upload(side, [result()])

    assert listed("early") == numbered(-5, 0, 1, 2, 3, 100)
    assert listed("late") == numbered(-5, 0, 1, 50, 2, 3, 4, 5, 101)
    with Session(engine) as session:
        rows = select(func.count()).select_from(BranchCommit).join(Branch)
        assert session.scalar(rows.where(Branch.head == sha(101), Branch.name == "late")) == 2
