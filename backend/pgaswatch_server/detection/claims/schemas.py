from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationInfo, field_validator

from pgaswatch.documents.runs import Document, Message, Name, Params, ProjectName
from pgaswatch.statistics.model.judgement import Verdict

LapseReason = Literal["wrong", "failed", "unreported"]


class Claim(Document):
    """`subject` is at least `at_least` times as fast as `reference`."""

    name: ProjectName
    description: Message = ""
    benchmark: Name
    subject: Name = Field(description="A variant.")
    reference: Name = Field(description="The variant to compare it with.")
    at_least: Annotated[float, Field(gt=0, le=1e6)] = 1.0
    metrics: list[Name] = Field(default=[], description="Default: all that both variants have.")
    params: Params = Field(default={}, description="Only series whose params include these.")

    @field_validator("reference")
    @classmethod
    def _another_variant(cls, reference: str, info: ValidationInfo) -> str:
        if reference == info.data.get("subject"):
            raise ValueError("must be another variant than the subject")
        return reference


class CommitVerdict(BaseModel):
    commit: str
    speedup: float = Field(
        description="The subject's speed over the reference's, as a geometric mean. For a claim "
        "of consistency, in its worst case."
    )
    low: float | None = Field(
        description="The lower end of the confidence interval; null with too little data."
    )
    high: float | None
    verdict: Verdict
    findings: list[str] = Field(
        default=[], description="For a claim of consistency, the worst cases that fail, in words."
    )


class Lapse(BaseModel):
    reason: LapseReason = Field(
        description="The claim's series gave wrong answers, failed, or are no longer reported."
    )
    since: str = Field(description="The first commit at which they did.")
    last_verdict: Verdict


class LatestVerdict(CommitVerdict):
    machine: str
    config: str
    lapse: Lapse | None = Field(description="If it has lapsed, `verdict` is `undecided`.")


class ClaimView(Claim):
    shipped: bool
    kind: Literal["variants", "consistency"] = Field(
        description="A claim of consistency is about every variant, and names its sides in words."
    )
    latest: list[LatestVerdict] = Field(description="For each machine and config that measures it.")
