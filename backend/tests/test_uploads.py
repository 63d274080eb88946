"""Reading a run as columns, and caching its series, change nothing that is accepted or stored."""

import json
from uuid import uuid4

import pytest
from pydantic import ValidationError
from sqlalchemy.orm import Session

from backend.tests.generated import commit, night, result
from backend.tests.storing import store
from pgaswatch.documents.runs import Result, Run
from pgaswatch_server.platform.projects.service import find_project
from pgaswatch_server.results.ingest.service import store_runs
from pgaswatch_server.results.ingest.uploads import Upload, read_columns
from pgaswatch_server.results.runs.queries import load_run

SCALARS = [None, True, False, 0, 1, 1.0, 0.5, -1, 2**31, 2**70, 1e101, float("nan")]
SCALARS += ["", "1", "a", "a\0", "\ud800", "a" * 201, "higher", "failed"]
VALUES = [*SCALARS, [], {}, {"": 1}, {"8": 1}, {"a": [1, 2.5]}, {"a": [-1]}]
VALUES += [[scalar] for scalar in SCALARS] + [{"a": scalar} for scalar in SCALARS]


def run_of(results):
    run = {"id": str(uuid4()), "project": "p", "machine": "m", "commit": commit(0)}
    return run | {"started_at": night(0), "results": results}


def assert_read_like_the_model(run):
    body = json.dumps(run).encode()
    try:
        expected = Upload.of(Run.model_validate_json(body))
    except ValidationError:
        with pytest.raises((ValueError, TypeError, KeyError)):
            read_columns(body)
        return
    # The second time, the names are cached.
    for upload in (read_columns(body), read_columns(body)):
        assert (upload.header.model_dump(), upload.digests) == (
            expected.header.model_dump(),
            expected.digests,
        )
        # As text, since 1, 1.0 and True are equal.
        assert repr(sorted(upload.results.items())) == repr(sorted(expected.results.items()))


@pytest.mark.parametrize("field", [*Result.model_fields, "unknown"])
def test_each_field_of_a_result_is_read_like_the_model(field):
    for base in (result(), result(status="failed", message="no", samples=[])):
        without = {name: value for name, value in base.items() if name != field}
        for changed in (without, *(base | {field: value} for value in VALUES)):
            assert_read_like_the_model(run_of([changed]))
            assert_read_like_the_model(run_of([result(params={"a": 1}), changed]))


@pytest.mark.parametrize("field", [*Run.model_fields, "unknown"])
def test_each_field_of_a_run_is_read_like_the_model(field):
    for value in VALUES:
        assert_read_like_the_model(run_of([result()]) | {field: value})


def test_each_result_is_read_like_the_model():
    for value in [*VALUES, list(result())]:
        assert_read_like_the_model(run_of([value]))
        assert_read_like_the_model(run_of([result(), value]))
    assert_read_like_the_model(run_of([result(ranks=2), result(nodes=2)]))


def test_the_models_have_no_validator_that_the_columns_leave_out():
    decorators = [model.__pydantic_decorators__ for model in (Result, Run)]

    assert {
        name for each in decorators for name in each.field_validators | each.model_validators
    } == {
        "_failures_say_why",
        "_successes_have_samples",
        "_each_series_once",
    }


def test_series_that_were_rolled_back_are_created_again(own_database):
    store(own_database, "p", [(0, [result()], {})])
    run = Run.model_validate(run_of([result(), result(ranks=2)]) | {"branch": "main"})
    with Session(own_database) as session:
        store_runs(session, find_project(session, "p"), [Upload.of(run)])
        session.rollback()

        store_runs(session, find_project(session, "p"), [Upload.of(run)])

        assert load_run(session, run.id) == run
