from pydantic import BaseModel, Field, computed_field

from pgaswatch.system.text.changes import describe_size


class FamilyAccuracy(BaseModel):
    benchmark: str
    detectable_change: float = Field(description="Of its median timed series; 0.05 is 5%.")

    @computed_field(description="The same, in words.")
    def detectable_size(self) -> str:
        return describe_size(1 + self.detectable_change)


class Accuracy(BaseModel):
    machine: str
    config: str
    trials: int = Field(
        description="Commits of the main branch that were launched with the same code as the one "
        "launched before them."
    )
    false_alarms: int = Field(
        description="The alerts that they would have raised, had the code not been known."
    )
    families: list[FamilyAccuracy]
