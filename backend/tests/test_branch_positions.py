"""The shortcuts for usual uploads place commits as reading the whole graph does."""

from datetime import timedelta
from uuid import uuid4

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from backend.tests.generated import START, commit, result, sha
from pgaswatch import documents
from pgaswatch_server.history import positions, service
from pgaswatch_server.platform.models.commits import Branch, BranchCommit
from pgaswatch_server.platform.projects.schemas import NewProject
from pgaswatch_server.platform.projects.service import create_project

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
    branches = api.get(f"{project.route}/records").json()["branches"]
    assert [set(each["commits"]) for each in branches if each["name"] == "topic"] == [set(expected)]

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
