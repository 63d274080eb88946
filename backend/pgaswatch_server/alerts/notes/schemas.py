from typing import Annotated

from pydantic import Field

from pgaswatch.documents.runs import Document, Moment, Name, Text


class NewNote(Document):
    machine: Name
    at: Moment = Field(description="When it happened.")
    text: Annotated[Text, Field(min_length=1, max_length=2_000)]


class NoteRecord(NewNote):
    actor: Text


class NoteView(NoteRecord):
    id: int


class PlacedNote(NoteView):
    after_position: int | None = Field(
        description="The place in the branch of the newest commit that the machine had measured by "
        "then. Null if it had measured none."
    )
