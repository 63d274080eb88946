"""What a runner sends and the server stores. Both sides use these models."""

import json
import math
from datetime import datetime, timezone
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    StrictBool,
    StrictFloat,
    StrictInt,
    StringConstraints,
    ValidationInfo,
    field_validator,
)

MAX_MESSAGE_LENGTH = 20_000
MAX_SUBJECT_LENGTH = 2_000
MAX_RESULTS = 200_000
MAX_NESTING = 100
# Far above any measurement, and small enough that sums and squares stay finite.
MAX_SAMPLE = 1e100

_canonical_json = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def storable_text(text: str) -> str:
    if "\0" in text:
        raise ValueError("text may not contain a NUL character")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError("text may not contain a lone surrogate") from None
    return text


def _storable_json(value: object, depth: int = 0) -> object:
    if depth > MAX_NESTING:
        raise ValueError(f"nested deeper than the limit of {MAX_NESTING} levels")
    if isinstance(value, str):
        storable_text(value)
    elif isinstance(value, float) and not math.isfinite(value):
        raise ValueError("numbers must be finite")
    elif isinstance(value, list):
        for item in value:
            _storable_json(item, depth + 1)
    elif isinstance(value, dict):
        for key, item in value.items():
            _storable_json(key)
            _storable_json(item, depth + 1)
    return value


def _in_utc(moment: datetime) -> datetime:
    if not 1900 <= moment.year <= 9000:
        raise ValueError("the year must be between 1900 and 9000")
    return moment.astimezone(timezone.utc)


def _whole_numbers_as_integers(params: dict[str, JsonValue]) -> dict[str, JsonValue]:
    """Some encoders write 64 as 64.0; both must name the same series."""
    return {
        key: int(value) if isinstance(value, float) and value.is_integer() else value
        for key, value in params.items()
    }


_storable = AfterValidator(storable_text)
Name = Annotated[str, StringConstraints(min_length=1, max_length=200), _storable]
Message = Annotated[str, StringConstraints(max_length=MAX_MESSAGE_LENGTH), _storable]
ProjectName = Annotated[
    str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9._+-]*$", max_length=100)
]
CommitHash = Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{4,64}$", to_lower=True)]
Moment = Annotated[AwareDatetime, AfterValidator(_in_utc)]
JsonObject = dict[Name, Annotated[JsonValue, BeforeValidator(lambda it: _storable_json(it))]]
Params = Annotated[JsonObject, AfterValidator(_whole_numbers_as_integers)]
Count = Annotated[StrictInt, Field(ge=1, lt=2**31)]
Sample = Annotated[StrictFloat, Field(allow_inf_nan=False, ge=0, le=MAX_SAMPLE)]
Tally = Annotated[StrictInt, Field(ge=0, lt=2**63)]
ByteSize = Annotated[str, StringConstraints(pattern=r"^(0|[1-9][0-9]{0,18})$")]
Better = Literal["lower", "higher"]
Status = Literal["ok", "failed", "wrong", "timeout", "unsupported"]


class Document(BaseModel):
    # A misspelt optional field would otherwise vanish without a word.
    model_config = ConfigDict(extra="forbid")


class Commit(Document):
    hash: CommitHash
    parents: list[CommitHash] = []
    committed_at: Moment
    subject: Annotated[str, StringConstraints(max_length=MAX_SUBJECT_LENGTH), _storable] = ""


class CommitGraph(Document):
    """Commits, measured or not, and where a branch now points."""

    branch: Name
    head: CommitHash
    commits: list[Commit]
    releases: dict[Name, CommitHash] = Field(default={}, description="Tags, by name.")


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
    unit: Annotated[str, StringConstraints(max_length=50), _storable]
    better: Better
    status: Status = "ok"
    message: Message | None = Field(default=None, validate_default=True)
    samples: list[Sample] = Field(default=[], validate_default=True)
    phases: dict[Name, list[Sample]] = _empty()
    levels: dict[Name, list[Sample]] = _empty(
        "Seconds spent in exchanges, by multigrid level; 0 is the finest."
    )
    control: StrictBool = False
    oversubscribed: StrictBool = Field(
        default=False, description="More ranks than cores: the timing raises no alert."
    )
    counts: dict[Name, Tally] = _empty("Exact counts for one sample, such as messages and bytes.")
    message_sizes: dict[ByteSize, Tally] = _empty(
        "How many of one sample's messages had each size in bytes."
    )
    check: JsonObject = _empty("The values that the launch verified.")

    @field_validator("message")
    @classmethod
    def _failures_say_why(cls, message: str | None, info: ValidationInfo) -> str | None:
        status = info.data.get("status", "ok")
        if status != "ok" and not message:
            raise ValueError(f"a result with status '{status}' needs a message")
        return message

    @field_validator("samples")
    @classmethod
    def _successes_have_samples(cls, samples: list[float], info: ValidationInfo) -> list[float]:
        if info.data.get("status") == "ok" and not samples:
            raise ValueError("a result with status 'ok' needs at least one sample")
        return samples

    def series_key(self) -> str:
        """Equal for two results of one run exactly when they belong to the same series."""
        identity = [self.benchmark, self.variant, self.params, self.ranks, self.nodes, self.metric]
        return _canonical_json(identity)


class Run(Document):
    """One commit measured once, on one machine and config."""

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
        default={}, description="Facts kept for the record only, such as the host's name."
    )
    results: list[Result] = Field(min_length=1, max_length=MAX_RESULTS)

    @field_validator("results")
    @classmethod
    def _each_series_once(cls, results: list[Result]) -> list[Result]:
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
    date: datetime = Field(description="The commit's.")
    branch: str
    machine: str
    config: str
    run: UUID
    value: float | None = Field(description="The median of the samples.")
