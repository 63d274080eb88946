"""What the first release left on disk. It wrote stored/, where paths and names are replaced."""

import json
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import pytest

STORED = Path(__file__).with_name("stored")
COMMIT = "b6e2b783c4a2f08a3f5a718ed14f4f9186f983ff"


@pytest.fixture
def restore(napper):
    """Copies files into the runner's work folder."""
    napper.add(0.01)
    assert napper("upload")[0] == 0
    [work] = napper.folder.glob("work/*")

    def restore(pattern, folder):
        (work / folder).mkdir(parents=True, exist_ok=True)
        for file in STORED.glob(pattern):
            text = file.read_text().replace("@FOLDER@", str(napper.folder))
            # The stored batch and spool are of the same runs, and a server takes each id once.
            text = text.replace("6e802873-0409-4ea8-8949-8235f0817d44", str(uuid4()))
            (work / folder / file.name).write_text(text.replace("@PROJECT@", napper.project))
        return work / folder

    return restore


def uploaded_samples(napper):
    status, errors = napper("upload")
    assert status == 0, errors
    results = napper.items("results")
    assert {result["commit"] for result in results} == {COMMIT}
    return [sample for result in results for sample in result["samples"]]


def test_a_spool_is_uploaded_as_it_was_written(napper, restore):
    restore("spool/*", "spool")
    documents = [json.loads(file.read_text()) for file in napper.spooled()]

    assert uploaded_samples(napper) == [16669, 14268]
    for document in documents:
        stored = napper.service.get(f"/runs/{document['id']}")
        assert (stored["environment"], stored["context"]) == (
            document["environment"],
            document["context"],
        )


def test_a_finished_batch_is_collected(napper, restore):
    restore("batch/*", "batches/sweep-20261226T110617-5b392a/000")

    assert uploaded_samples(napper) == [16669, 14268]


def test_a_queued_batch_runs_by_the_command_in_its_script(napper, restore):
    batch = restore("batch/plan.json", "batches/sweep-20261226T110617-5b392a/000")
    (napper.folder / "prefix").mkdir()
    (napper.folder / "prefix/seconds").write_text("0.01")

    subprocess.run([sys.executable, "-m", "pgaswatch.batch", batch, "submission"], check=True)

    assert len(uploaded_samples(napper)) == napper.launches() == 2
