"""What a runner sends and the server stores. Both sides use these models."""

import hashlib
import json
import math
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timezone
from json.encoder import encode_basestring_ascii as _quoted
from operator import attrgetter
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    FailFast,
    Field,
    JsonValue,
    SkipValidation,
    StrictBool,
    StrictFloat,
    StrictInt,
    StringConstraints,
    ValidationInfo,
    field_validator,
)

MAX_NAME_LENGTH = 200
MAX_MESSAGE_LENGTH = 20_000
MAX_SUBJECT_LENGTH = 2_000
MAX_RESULTS = 200_000
MAX_NESTING = 100
# The environment fact in which the runner gives its settings, by name.
SETTINGS_KEY = "settings"
# In a run's context, the runtime's run-time defaults, by name.
DEFAULTS_KEY = "defaults"
# An environment fact whose key is this and a benchmark's name concerns that benchmark alone.
BENCHMARK_FACT_PREFIX = "suite."
# In a run's context, the names of the hosts on which its ranks ran.
HOSTS_KEY = "hosts"
# Far above any measurement, and small enough that sums and squares stay finite.
MAX_SAMPLE = 1e100
# Begins the label of imported results that have only a date.
DATED_LABEL = "Results of "

# Pydantic checks a pattern without calling Python, and refuses a lone surrogate on the way.
WITHOUT_NUL = r"^[^\x00]*$"
PROJECT_NAME = r"^[A-Za-z0-9][A-Za-z0-9._+-]*$"
COMMIT_HASH = r"^[0-9a-fA-F]{4,64}$"
BYTE_SIZE = r"^(0|[1-9][0-9]{0,18})$"
NUL_FAULT = "text may not contain a NUL character"
SURROGATE_FAULT = "text may not contain a lone surrogate"

_EARLIEST = datetime(1899, 12, 31, tzinfo=timezone.utc)
_LATEST = datetime(9001, 1, 2, tzinfo=timezone.utc)
_NAME = attrgetter("benchmark", "variant", "ranks", "nodes", "metric")
_canonical_json = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def storable_text(text: str) -> str:
    if "\0" in text:
        raise ValueError(NUL_FAULT)
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError(SURROGATE_FAULT) from None
    return text


def _storable_json(value: object, depth: int = 0) -> object:
    if value is None or isinstance(value, int):
        return value
    if depth > MAX_NESTING:
        raise ValueError(f"nested deeper than the limit of {MAX_NESTING} levels")
    if isinstance(value, str):
        storable_text(value)
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError("numbers must be finite")
    elif isinstance(value, list):
        for item in value:
            _storable_json(item, depth + 1)
    elif isinstance(value, dict) and all(isinstance(key, str) for key in value):
        for key, item in value.items():
            storable_text(key)
            _storable_json(item, depth + 1)
    else:
        raise ValueError("input was not a valid JSON value")
    return value


def _in_utc(moment: datetime) -> datetime:
    # A day wider than the years allow, so that a time which is accepted is accepted in UTC too.
    if not _EARLIEST <= moment < _LATEST:
        raise ValueError("the year must be between 1900 and 9000")
    return moment.astimezone(timezone.utc)


def _whole_numbers_as_integers(params: dict[str, JsonValue]) -> dict[str, JsonValue]:
    """Some encoders write 64 as 64.0; both must name the same series."""
    for key, value in params.items():
        if isinstance(value, float) and value.is_integer():
            params[key] = int(value)
    return params


Text = Annotated[str, StringConstraints(pattern=WITHOUT_NUL)]
Name = Annotated[Text, StringConstraints(min_length=1, max_length=MAX_NAME_LENGTH)]
Message = Annotated[Text, StringConstraints(max_length=MAX_MESSAGE_LENGTH)]
ProjectName = Annotated[str, StringConstraints(pattern=PROJECT_NAME, max_length=100)]
CommitHash = Annotated[str, StringConstraints(pattern=COMMIT_HASH, to_lower=True)]
Moment = Annotated[AwareDatetime, AfterValidator(_in_utc)]
JsonObject = dict[Name, Annotated[JsonValue, SkipValidation, AfterValidator(_storable_json)]]
Params = Annotated[JsonObject, AfterValidator(_whole_numbers_as_integers)]
Count = Annotated[StrictInt, Field(ge=1, lt=2**31)]
Sample = Annotated[StrictFloat, Field(allow_inf_nan=False, ge=0, le=MAX_SAMPLE)]
# Long lists stop at their first fault, since an error for each item can take a gigabyte.
Samples = Annotated[list[Sample], FailFast()]
Share = Annotated[StrictFloat, Field(allow_inf_nan=False, ge=0, le=1)]
Tally = Annotated[StrictInt, Field(ge=0, lt=2**63)]
ByteSize = Annotated[str, StringConstraints(pattern=BYTE_SIZE)]
Better = Literal["lower", "higher"]
Status = Literal["ok", "failed", "wrong", "timeout", "unsupported"]


class Document(BaseModel):
    # A misspelt optional field would otherwise be ignored silently.
    model_config = ConfigDict(extra="forbid")


class Commit(Document):
    hash: CommitHash
    parents: Annotated[list[CommitHash], FailFast()] = []
    committed_at: Moment
    subject: Annotated[Text, StringConstraints(max_length=MAX_SUBJECT_LENGTH)] = ""


def label_hash(label: str) -> str:
    """The hash under which a label, such as an installed release's name, stands in for a commit.

    Such a commit has the label as its subject. People are shown the label, never this hash.
    """
    return hashlib.sha256(label.encode()).hexdigest()[:40]


class CommitGraph(Document):
    """Commits, measured or not, and where a branch now points."""

    branch: Name
    head: CommitHash
    commits: Annotated[list[Commit], FailFast()]
    releases: dict[Name, CommitHash] = Field(default={}, description="Tags, by name.")
    measured: list[CommitHash] = Field(
        default=[], description="Commits whose runs will follow, so that all are placed at once."
    )


def _empty(description: str | None = None) -> Any:
    """A default of `{}` would be deep-copied for each of a run's thousands of results."""
    return Field(default_factory=dict, description=description, json_schema_extra={"default": {}})


class Result(Document):
    """What one launch measured for one series, or why it measured nothing."""

    benchmark: Name
    variant: Name = "default"
    params: Params = _empty()
    ranks: Count = 1
    nodes: Count = 1
    metric: Name
    unit: Annotated[Text, StringConstraints(max_length=50)]
    better: Better
    status: Status = "ok"
    message: Message | None = Field(default=None, validate_default=True)
    samples: Samples = Field(default=[], validate_default=True)
    phases: dict[Name, Samples] = _empty()
    levels: dict[Name, Samples] = _empty(
        "Seconds spent in exchanges, by multigrid level; 0 is the finest."
    )
    control: StrictBool = False
    oversubscribed: StrictBool = Field(
        default=False, description="More ranks than cores: the timing raises no alert."
    )
    denied: Share | None = Field(
        default=None,
        description="The share of the timed work for which a rank was kept off its core.",
    )
    disturbed: StrictBool = Field(
        default=False, description="Other work had the cores: the timing raises no alert."
    )
    counts: dict[Name, Tally] = _empty("Exact counts for one sample, such as messages and bytes.")
    message_sizes: dict[ByteSize, Tally] = _empty(
        "How many of one sample's messages had each size in bytes."
    )
    check: JsonObject = _empty("The values that the launch verified.")

    @field_validator("message")
    @classmethod
    def _failures_say_why(cls, message: str | None, info: ValidationInfo) -> str | None:
        if not message and (status := info.data.get("status", "ok")) != "ok":
            raise ValueError(f"a result with status '{status}' needs a message")
        return message

    @field_validator("samples")
    @classmethod
    def _successes_have_samples(cls, samples: list[float], info: ValidationInfo) -> list[float]:
        if not samples and info.data.get("status") == "ok":
            raise ValueError("a result with status 'ok' needs at least one sample")
        return samples

    def series_key(self) -> str:
        """Equal for two results of one run exactly when they belong to the same series."""
        return series_key(
            self.benchmark, self.variant, self.params, self.ranks, self.nodes, self.metric
        )


def series_key(
    benchmark: str, variant: str, params: dict[str, JsonValue], ranks: int, nodes: int, metric: str
) -> str:
    # Stored digests depend on this text. The encoder writes it too, at a third of the speed.
    listed = [
        f"{_quoted(name)}:{value if type(value) is int else _canonical_json(value)}"
        for name, value in sorted(params.items())
    ]
    return (
        f"[{_quoted(benchmark)},{_quoted(variant)},{{{','.join(listed)}}},"
        f"{ranks},{nodes},{_quoted(metric)}]"
    )


def last_of_each_series(results: Iterable[Result]) -> list[Result]:
    return list({result.series_key(): result for result in results}.values())


class RunHeader(Document):
    """A run without its results."""

    id: UUID
    project: Name
    machine: Name
    config: Name = "default"
    branch: Name | None = Field(default=None, description="Default: the project's main branch.")
    commit: Commit
    started_at: Moment
    environment: JsonObject = Field(
        default={}, description="Facts that would move a timing if they changed."
    )
    context: JsonObject = Field(
        default={}, description="Facts kept for the record. Only `hosts`, a list, is analysed."
    )
    runtime: dict[Name, Message] = Field(
        default={},
        description="How the build describes itself: version, device, conduit, configure line.",
    )
    dependencies: dict[Name, Message] = Field(
        default={}, description="The version of each library that the runtime is built on."
    )
    code: dict[Name, Name] = Field(
        default={},
        description="For each benchmark, a digest of the code that it can run. One that has no "
        "results here was not launched, since a neighbouring commit has the same.",
    )
    batch: UUID | None = Field(
        default=None,
        description="Runs with the same one were launched in shuffled rounds, in one allocation.",
    )


class Run(RunHeader):
    """One commit measured once, on one machine and config."""

    results: Annotated[list[Result], FailFast()] = Field(max_length=MAX_RESULTS)

    @field_validator("results")
    @classmethod
    def _each_series_once(cls, results: list[Result], info: ValidationInfo) -> list[Result]:
        if not (results or info.data.get("code")):
            raise ValueError("a run needs at least 1 result, unless it has `code`")
        # A quick proof that all differ, unless a parameter is a list or an object.
        with suppress(TypeError):
            names = {(_NAME(result), frozenset(result.params.items())) for result in results}
            if len(names) == len(results):
                return results
        first_seen: dict[str, int] = {}
        for index, result in enumerate(results):
            first = first_seen.setdefault(result.series_key(), index)
            if first != index:
                raise ValueError(
                    f"results[{first}] and results[{index}] are the same series; "
                    "send a repeated launch as a run of its own"
                )
        return results


class StoredResult(Result):
    """A result with its place in the history, as a query gives it."""

    model_config = ConfigDict(extra="ignore")

    commit: str
    commit_name: str | None = Field(default=None, description="Its release, label or tag.")
    date: datetime = Field(description="The commit's.")
    branch: str
    machine: str
    config: str
    run: UUID
    value: float | None = Field(description="The median of the samples.")
