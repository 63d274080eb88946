"""How the machine code that a series can run differs between two builds."""

from pydantic import Field, StrictBool

from pgaswatch.documents.runs import CommitHash, Document, Name, Tally

MAX_CHANGED_SYMBOLS = 20
MAX_TOUCHING_COMMITS = 10


class ChangedSymbol(Document):
    name: Name
    is_data: StrictBool = False
    commits: list[CommitHash] = Field(
        default=[],
        max_length=MAX_TOUCHING_COMMITS,
        description="Those of the range that edit it, or a function of its file that it calls.",
    )


class CodeChanges(Document):
    symbols: list[ChangedSymbol] = Field(
        max_length=MAX_CHANGED_SYMBOLS,
        description="Those that a commit edits come first, and then the nearest to the variant.",
    )
    count: Tally = Field(description="Of all the functions and variables that differ.")
    is_same: StrictBool = Field(description="Nor does a library or the launcher differ.")
    is_shuffled: StrictBool = Field(
        description="The runtime is linked statically, so each launch moved its code too."
    )

    def describe(self) -> str:
        """A sentence."""
        if self.is_same:
            return "The code that it can run is the same."
        if not self.symbols:
            return "Its machine code is the same, but a library, a setting or the launcher differs."
        named = [
            f"{each.name} ({', '.join(commit[:7] for commit in each.commits[:3])})"
            if each.commits
            else each.name
            for each in self.symbols[:3]
        ]
        more = f" and {self.count - len(named)} more" if self.count > len(named) else ""
        return f"Its machine code differs in {', '.join(named)}{more}."
