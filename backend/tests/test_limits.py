"""What is too large, too deep or simply odd gets a refusal that names the cause."""

import asyncio
import gzip
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import uvicorn
from uvicorn.lifespan.on import LifespanOn

from backend.tests.generated import commit, result, sha, upload_step
from pgaswatch.documents.runs import MAX_RESULTS
from pgaswatch_server.hosting.api import create_app

JSON = {"Content-Type": "application/json"}
GZIP = JSON | {"Content-Encoding": "gzip"}


def test_a_gzipped_run_is_stored(project, api):
    body = gzip.compress(json.dumps(project.run(0, [result()])).encode())

    assert api.post("/runs", content=body, headers=GZIP).status_code == 201


@pytest.mark.parametrize(
    ("body", "headers", "status", "cause"),
    [
        (gzip.compress(bytes(65 * 2**20), 1), GZIP, 413, "limit of 64 MiB"),
        (b"{}", GZIP, 400, "not valid gzip"),
        (b"{}", JSON | {"Content-Encoding": "br"}, 415, "must be gzip"),
        (b"[" * 100_000, JSON, 422, "limit of 100 levels"),
        (b'{"id": "\xff"}', JSON, 422, "not JSON"),
        (b"9" * 5_000, JSON, 422, "not JSON"),
    ],
    ids=range(6),
)
def test_a_body_that_cannot_be_read(api, body, headers, status, cause):
    answer = api.post("/runs", content=body, headers=headers)

    assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), answer.text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"environment": {}', '"environment": {"a": ' + "[" * 300 + "]" * 300 + "}", "100 levels"),
        ('"environment": {}', '"environment": {"a": {"\\u0000": 1}}', "NUL"),
        ('"minigmg"', '"\\ud800"', "results[0].benchmark"),
        ('"minigmg"', f'"{"n" * 201}"', "200 characters"),
        ("[1.0]", "[1e999]", "finite"),
        ("[1.0]", f"[{10**400}]", "samples[0]"),
    ],
    ids=range(6),
)
def test_a_run_beyond_a_limit(project, api, old, new, cause):
    body = json.dumps(project.run(0, [result()], environment={})).replace(old, new)

    answer = api.post("/runs", content=body, headers=JSON)

    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True), answer.text


def test_a_run_with_too_many_results(project, api):
    least = {"benchmark": "b", "metric": "m", "unit": "s", "better": "lower", "samples": [1]}

    answer = api.post("/runs", json=project.run(0, [least] * (MAX_RESULTS + 1)))

    assert (answer.status_code, "200000" in answer.json()["detail"]) == (413, True)


@pytest.mark.parametrize(
    ("of_result", "of_run", "cause"),
    [
        ({"samples": [1] * 1_000_001}, {}, "results[1].samples: 1,000,001 samples, over the limit"),
        ({"levels": {"0": [1] * 1_000_001}}, {}, "results[1].levels: 1,000,001 samples"),
        ({"phases": {f"p{at}": [1] for at in range(1_001)}}, {}, "1,001 phases"),
        ({"params": {"a": "a" * 9_993}}, {}, "results[1].params: 10,001 bytes"),
        ({"check": {"a": "a" * 2**22}}, {}, "over the limit of 4,194,304"),
        ({}, {"context": {"a": "a" * 2**22}}, "context: 4,194,312 bytes"),
        ({}, {"commit": commit(0, parents=[*map(sha, range(1, 1_002))])}, "1,001 parents"),
    ],
    ids=range(7),
)
def test_a_part_over_its_limit_is_refused_unless_it_was_stored_before(
    project, api, of_result, of_run, cause
):
    run = project.run(
        0, [result(params={"a": "a" * 9_992}), result(ranks=2, **of_result)], **of_run
    )

    answer = api.post("/runs", json=run)

    assert (answer.status_code, cause in answer.json()["detail"]) == (413, True), answer.text
    assert (
        f"runs[0].{answer.json()['detail']}"
        == api.post("/runs/batch", json={"runs": [run]}).json()["detail"]
    )
    assert project.series() == []
    restored = api.post("/runs", json=run, params={"any_direction": True})
    assert (restored.status_code, api.post("/runs", json=run).status_code) == (201, 200)
    stored = api.get(f"/runs/{run['id']}").json()
    assert of_result.items() <= stored["results"][1].items()


def test_metrics_count_requests_by_route(project, api):
    upload_step(project, range(1))

    lines = api.get("/metrics").text.splitlines()

    values = dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    assert float(values["pgaswatch_runs"]) >= 1
    assert (
        'pgaswatch_request_seconds_count{method="POST",route="upload_run",status="201"}' in values
    )


def test_schemathesis_finds_no_server_error(service, project, tmp_path):
    upload_step(project)
    [alert], [series] = project.alerts(), project.series()
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.name" = "{project.name}"\n'
        f'[[operations]]\ninclude-path-regex = "/alerts/"\nparameters = {{ id = {alert["id"]} }}\n'
        f'[[operations]]\ninclude-path-regex = "/series/"\nparameters = {{ id = {series["id"]} }}\n'
    )
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        "--seed=1",
        "--max-examples=8",
    ]
    command += ["--phases=fuzzing", "--checks=not_a_server_error", "--generation-database=none"]
    # These would have the server call made-up hosts, or the provider that is not running.
    command += [
        "--exclude-operation-id-regex=add_destination|connect_forge|openid",
        "--suppress-health-check=all",
    ]
    command += ["--header", f"Authorization: Bearer {project.token('admin')['token']}"]

    answer = subprocess.run(
        [*command, f"{service.url}/api/v1/openapi.json"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )

    assert answer.returncode == 0, answer.stdout[-5_000:]


def test_the_application_starts_under_a_server_that_announces_it(engine, monkeypatch):
    monkeypatch.setenv("PGASWATCH_DATABASE_URL", engine.url.render_as_string(hide_password=False))
    monkeypatch.setenv("PGASWATCH_BROKER_URL", "memory://")

    async def start_and_stop():
        lifespan = LifespanOn(uvicorn.Config(create_app(), lifespan="on", log_config=None))
        await lifespan.startup()
        await lifespan.shutdown()
        return lifespan

    with ThreadPoolExecutor() as pool:
        assert not pool.submit(asyncio.run, start_and_stop()).result().error_occurred
