"""Releases, imported labels and tags go by their names."""

import subprocess
from uuid import uuid4

import pytest

from backend.tests.generated import BAD, commit, level, night, noisy, result, sha, upload_step
from pgaswatch.documents.runs import label_hash
from testbed.service import PGASWATCH

NAMES = ["4.0.3", "4.1.2", "4.2.0"]
SHARED_OPTIONS = "--prefix=/opt/mpich --disable-static --enable-fortran --with-wrapper-dl-type=none"


def releases(names):
    return [
        {
            "hash": label_hash(name),
            "subject": name,
            "parents": [label_hash(earlier) for earlier in names[:index][-1:]],
            "committed_at": night(0),
        }
        for index, name in enumerate(names)
    ]


def push(project, names):
    graph = {"branch": "main", "head": label_hash(names[-1]), "commits": releases(names)}
    graph["releases"] = {name: label_hash(name) for name in names}
    project.api.post(f"{project.route}/commits", json=graph).raise_for_status()


def measure_releases(project):
    batch = str(uuid4())
    for launch in range(3):
        for number, release in enumerate(releases(NAMES)):
            device = "ch4:ofi" if number else "ch3:nemesis"
            runtime = {"device": device, "configure": f"{SHARED_OPTIONS} --with-device={device}"}
            project.upload(
                release,
                [result(noisy(8 if number else 1, number, launch), benchmark="rma")],
                batch=batch,
                runtime={**runtime, "language": "C"},
                dependencies={"libfabric": "1.18" if number else "1.15", "hwloc": "2.9"},
            )


def names_in_history(project):
    return [point["commit_name"] for point in project.history()]


def test_an_alert_names_the_release_and_what_differs_in_its_build(project):
    measure_releases(project)

    [alert] = project.alerts()

    assert alert["summary"].startswith(
        "Release 4.1.2 made rma 8× slower at 1 rank, "
        "with a new version of libfabric (1.15 to 1.18): "
    )
    assert (alert["bad_commit"], alert["cause"]) == (label_hash("4.1.2"), "runtime")
    assert (alert["good_name"], alert["bad_name"]) == ("4.0.3", "4.1.2")
    assert alert["dependency_changes"] == {"libfabric": ["1.15", "1.18"]}
    assert alert["runtime_changes"] == {
        "configure": ["--with-device=ch3:nemesis", "--with-device=ch4:ofi"],
        "device": ["ch3:nemesis", "ch4:ofi"],
    }


@pytest.mark.parametrize("has_graph", [False, True])
def test_a_name_is_a_revision(project, has_graph):
    measure_releases(project)
    if has_graph:
        push(project, NAMES)
    route, [series], wanted = project.route, project.series(), label_hash("4.1.2")

    assert project.patch(route, pinned_commit="4.1.2")["pinned_commit"] == wanted
    settings = project.patch(f"/series/{series['id']}/settings", baseline_commit="4.1.2")
    assert settings["baseline_commit"] == wanted
    for listing in ("runs", "results"):
        found = project.items(f"{route}/{listing}", commit="4.1.2")
        assert {(item["commit"], item["commit_name"]) for item in found} == {(wanted, "4.1.2")}
    for listing in ("scaling", "breakdowns"):
        assert round(project.items(f"{route}/{listing}", commit="4.1.2")[0]["value"]) == 8
    assert project.history(around="4.2.0", limit=2)[0]["commit"] == wanted
    [between] = project.items(f"{route}/commits/between", good="4.0.3", bad="4.1.2")
    assert between["hash"] == wanted
    assert project.items(f"{route}/search", q="4.1.2")[0]["key"] == wanted
    assert project.items(f"{route}/commit-names") == [
        {"name": name, "commit": label_hash(name), "is_label": True} for name in NAMES
    ]
    refusal = project.api.patch(route, json={"pinned_commit": "9.9.9"})
    assert (refusal.status_code, "9.9.9" in refusal.text) == (422, True)


def test_the_gate_and_the_exports_show_names(project, tmp_path):
    measure_releases(project)

    def pgaswatch(*arguments):
        command = [PGASWATCH, *arguments, "--project", project.name]
        environment = project.service.environment
        return subprocess.run(
            command, env=environment, cwd=tmp_path, capture_output=True, text=True
        )

    gate = pgaswatch("compare", "4.0.3", "4.1.2")
    assert (gate.returncode, "4.1.2 against 4.0.3: " in gate.stdout) == (1, True), gate.stderr
    for form in ("csv", "jsonl"):
        exported = pgaswatch("export", "--format", form).stdout
        assert "4.1.2" in exported
        assert label_hash("4.1.2")[:7] not in exported


def test_a_tag_that_comes_later_enters_the_sentence(project):
    upload_step(project)
    assert project.alerts()[0]["summary"].startswith(f"Commit {sha(BAD)[:7]}")
    tags = {"v2.0-rc1": sha(BAD), "v2.0": sha(BAD)}
    graph = {"branch": "main", "head": sha(15), "commits": [], "releases": tags}
    project.api.post(f"{project.route}/commits", json=graph).raise_for_status()

    assert project.alerts()[0]["summary"].startswith("Release v2.0 (“Change 10”) made")
    names = project.items(f"{project.route}/commit-names")
    assert [(item["name"], item["is_label"]) for item in names] == [
        ("v2.0", False),
        ("v2.0-rc1", False),
    ]


def test_only_a_graph_reorders_releases(project):
    push(project, NAMES)
    measure_releases(project)
    for order in (["4.1.2", "4.0.3", "4.1.9", "4.2.0"], ["4.0.3", "4.2.0"], NAMES[1:], NAMES):
        push(project, order)
        project.upload(releases(NAMES)[1], [result(8.0, benchmark="rma")])
        project.upload(releases(NAMES)[2], [result(8.0, benchmark="rma")])

        assert names_in_history(project) == [name for name in order if name in NAMES]
        assert project.items(f"{project.route}/commits")[-1]["parents"] == []


def test_a_graph_does_not_change_a_real_commit_s_parents(project):
    project.measure(range(3), lambda number: [result(level(number))])

    project.push([commit(2, parents=[sha(0)])])

    assert len(project.history()) == 3
