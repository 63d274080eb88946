"""What each release left on disk. They wrote stored/, where paths and names are replaced."""

import json
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import pytest

STORED = Path(__file__).with_name("stored")
BATCH = "batches/sweep-20261226T110617-5b392a/000"


@pytest.fixture(params=sorted(STORED.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def restore(napper, release):
    """Copies files into the runner's work folder."""
    napper.add(0.01)
    assert napper("upload")[0] == 0
    [work] = napper.folder.glob("work/*")
    # The stored batch and spool are of the same runs, and a server takes each id once.
    old_id, new_id = json.loads((release / "batch/plan.json").read_text())["id"], str(uuid4())

    def restore(pattern, folder):
        (work / folder).mkdir(parents=True, exist_ok=True)
        for file in release.glob(pattern):
            text = file.read_text().replace("@FOLDER@", str(napper.folder)).replace(old_id, new_id)
            (work / folder / file.name).write_text(text.replace("@PROJECT@", napper.project))
        return work / folder

    return restore


def spooled_by(release):
    return [json.loads(file.read_text()) for file in sorted(release.glob("spool/*"))]


def upload(napper):
    status, errors = napper("upload")
    assert status == 0, errors
    return [(result["commit"], result["samples"]) for result in napper.items("results")]


def assert_whole(napper, release):
    expected = spooled_by(release)
    assert upload(napper) == [
        (run["commit"]["hash"], result["samples"]) for run in expected for result in run["results"]
    ]
    stored = [napper.service.get(f"/runs/{run['id']}") for run in napper.items("runs")]
    stored.sort(key=lambda run: run["started_at"])
    for found, run in zip(stored, expected, strict=True):
        for field in run.keys() & {"environment", "context", "runtime", "dependencies", "branch"}:
            assert found[field] == run[field]


def test_a_spool_is_uploaded_as_it_was_written(napper, restore, release):
    restore("spool/*", "spool")

    assert_whole(napper, release)


def test_a_finished_batch_is_collected(napper, restore, release):
    restore("batch/*", BATCH)

    assert_whole(napper, release)


def test_a_queued_batch_runs_by_the_command_in_its_script(napper, restore):
    batch = restore("batch/plan.json", BATCH)
    (napper.folder / "prefix").mkdir()
    (napper.folder / "prefix/seconds").write_text("0.01")

    subprocess.run([sys.executable, "-m", "pgaswatch.batch", batch, "submission"], check=True)

    assert len(upload(napper)) == napper.launches() == 2
