"""A large run is stored by a child of the API, and is answered as a small one is."""

import psutil
import pytest

from backend.tests.generated import result


@pytest.fixture
def run(project):
    return project.run(0, [result(ranks=ranks) for ranks in range(1, 1_501)])


def test_it_is_stored_once_and_never_changed(api, run):
    assert [api.post("/runs", json=run).status_code for _ in range(2)] == [201, 200]
    assert len(api.get(f"/runs/{run['id']}").json()["results"]) == 1_500

    run["results"][7]["samples"] = [2.0]
    assert api.post("/runs", json=run).status_code == 409


def test_a_bad_result_is_named(api, run):
    run["results"][1_400]["samples"] = ["fast"]

    answer = api.post("/runs", json=run)

    assert answer.status_code == 422
    assert "results[1400].samples[0]" in answer.json()["detail"]


def test_another_machines_token_is_refused(project, api, stranger, run):
    token = project.token("upload", machine="cluster-b")["token"]

    answer = stranger.post("/runs", json=run, headers={"Authorization": f"Bearer {token}"})

    assert answer.status_code == 403
    assert api.get(f"/runs/{run['id']}").status_code == 404


def test_it_is_stored_after_the_child_was_killed(service, project, api, run):
    api.post("/runs", json=run).raise_for_status()
    parts = psutil.Process(service.process.pid).children()
    [child] = next(part for part in parts if "api" in part.cmdline()).children()

    child.kill()

    for number in (1, 2):
        project.upload(number, run["results"])
    assert len(project.items(f"{project.route}/runs")) == 3


def test_pages_of_whole_runs_end_early_and_lose_none(project, api, run):
    sent = [project.upload(number, run["results"][: 1_500 - number]) for number in range(9)]
    route, pages = f"{project.route}/run-documents", []

    while not pages or pages[-1]["next"]:
        pages.append(api.get(route, params={"cursor": pages[-1]["next"]} if pages else {}).json())

    assert len(pages) > 1
    listed = [document for page in pages for document in page["items"]]
    assert listed == [api.get(f"/runs/{each['id']}").json() for each in sent]
