"""The commands that correct a project's history, and the one that deletes it."""

import json
import re
import shlex
from datetime import datetime, timezone
from typing import TYPE_CHECKING, Any
from uuid import UUID

import click

from pgaswatch.cli.options import json_object, project_option
from pgaswatch.errors import InputError

if TYPE_CHECKING:
    from pgaswatch.client.http import Client

_RENAMED_FIELDS = ("benchmark", "variant", "metric", "machine", "config")
_reason_option = click.option("--reason", default="", help="Kept with the correction.")


def _moment(_context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    from pydantic import TypeAdapter, ValidationError

    if text is None:
        return None
    is_last_day = option.name == "end" and len(text) == len("2026-05-04")
    try:
        moment = TypeAdapter(datetime).validate_python(text + "T23:59:59.999999" * is_last_day)
    except ValidationError:
        moment = None
    # Pydantic would take a bare number for seconds since 1970.
    if moment is None or not re.match(r"\d{4}-", text):
        raise click.BadParameter("must be a date or time, such as 2026-05-04 or 2026-05-04T16:20")
    return moment.replace(tzinfo=moment.tzinfo or timezone.utc).isoformat()


@click.command()
@click.argument("runs", nargs=-1, type=click.UUID)
@project_option
@click.option("--machine", help="In place of RUNS: its runs that started between two times.")
@click.option("--config", help="Default: all of the machine's.")
@click.option(
    "--from", "start", callback=_moment, metavar="TIME", help="In UTC, if it has no zone."
)
@click.option("--to", "end", callback=_moment, metavar="TIME", help="A date includes that day.")
@click.option("--reason", required=True, help="Kept with the correction.")
def retract(runs: tuple[UUID, ...], project: str | None, reason: str, **period: str | None) -> None:
    """Stop counting runs that measured wrongly. They stay stored."""
    is_period = all(period[name] for name in ("machine", "start", "end"))
    if any(period.values()) if runs else not is_period:
        raise click.UsageError("give either the ids of runs, or --machine, --from and --to")
    client = _client()
    if is_period:
        route = f"{_route(client, project)}/retractions"
        _show(client.write("POST", route, period | {"reason": reason}))
    # An unknown run is found before any is retracted.
    for run in runs:
        client.get(f"/runs/{run}/retraction")
    for run in runs:
        _show(client.write("POST", f"/runs/{run}/retraction", {"reason": reason}))


@click.command()
@click.argument("kind", type=click.Choice(["series", *_RENAMED_FIELDS]))
@click.argument("old")
@click.argument("new")
@project_option
@click.option("--machine", help="Only on this machine.")
@click.option("--config", help="Only in this config.")
@click.option("--benchmark", help="Only in this benchmark.")
@_reason_option
def join(kind: str, old: str, new: str, project: str | None, reason: str, **only: str) -> None:
    """Make the history under an OLD name part of that under the NEW one.

    A series is named by its id. `pgaswatch corrections` lists likely joins.
    """
    client = _client()
    if kind != "series":
        rename = {"field": kind, "old": old, "new": new, "only": only, "reason": reason}
        _show(client.write("POST", f"{_route(client, project)}/renames", rename))
    elif old.isdecimal() and new.isdecimal() and not any(only.values()):
        _show(client.write("POST", f"/series/{new}/join", {"series": int(old), "reason": reason}))
    else:
        raise click.UsageError("a series is named by its id alone, as in: join series 12 31")


@click.command()
@click.argument("better", type=click.Choice(["lower", "higher"]))
@click.option("--series", "series_id", type=click.IntRange(1), help="Its id, in place of filters.")
@project_option
@click.option("--machine")
@click.option("--config")
@click.option("--benchmark")
@click.option("--variant")
@click.option("--params", callback=json_object, help="A JSON object; matched whole.")
@click.option("--ranks", type=click.IntRange(1))
@click.option("--nodes", type=click.IntRange(1))
@click.option("--metric", help="Needed with filters.")
@_reason_option
def direction(
    better: str, series_id: int | None, project: str | None, reason: str, **filters: Any
) -> None:
    """Correct which way is better, for one series or for all that match."""
    if any(filters.values()) if series_id else not filters["metric"]:
        raise click.UsageError("give either --series, or --metric and any other filters")
    client = _client()
    if series_id:
        matching = [client.get(f"/series/{series_id}")]
    else:
        filters["params"] = None if filters["params"] is None else json.dumps(filters["params"])
        matching = client.items(f"{_route(client, project)}/series", **filters)
    if not matching:
        raise InputError("no series matches")
    for series in matching:
        client.write(
            "PATCH", f"/series/{series['id']}/settings", {"better": better, "reason": reason}
        )
        _print(
            f"Series {series['id']}, {series['benchmark']} {series['metric']}: {better} is better"
        )


@click.command()
@project_option
def corrections(project: str | None) -> None:
    """List the corrections, newest first, and the joins that look likely."""
    client = _client(only_reading=True)
    name = project or client.only_project()
    for correction in client.items(f"/projects/{name}/corrections"):
        _show(correction)
    for offer in client.items(f"/projects/{name}/join-offers"):
        _print(f"Offered: {offer['summary']} ({offer['series_count']} series)")
        _print(f"  {shlex.join(['pgaswatch', 'join', *_join_arguments(offer, name)])}")


@click.command()
@click.argument("correction", type=click.IntRange(1))
def undo(correction: int) -> None:
    """Undo a CORRECTION, by the number that `pgaswatch corrections` shows."""
    _show(_client().write("DELETE", f"/corrections/{correction}"))


@click.command("delete-project")
@click.argument("name")
@click.option("--confirm", metavar="NAME", help="The name once more. Default: ask for it.")
def delete_project(name: str, confirm: str | None) -> None:
    """Delete a project with all its runs, alerts and tokens. This cannot be undone."""
    client = _client()
    name = client.get(f"/projects/{name}")["name"]
    if confirm is None:
        confirm = click.prompt(f"This cannot be undone. Type {name} to delete it", err=True)
    client.write("DELETE", f"/projects/{name}", confirm=confirm)
    _print(f"Deleted the project {name}")


def _client(only_reading: bool = False) -> "Client":
    from pgaswatch.client.http import Client

    return Client.from_environment(only_reading=only_reading)


def _route(client: "Client", project: str | None) -> str:
    return f"/projects/{project or client.only_project()}"


def _join_arguments(offer: dict[str, Any], project: str) -> list[str]:
    if pair := offer["series"]:
        return ["series", str(pair["earlier"]), str(pair["later"])]
    rename = offer["rename"]
    options = [f"--{field}={name}" for field, name in rename["only"].items() if name]
    return [rename["field"], rename["old"], rename["new"], f"--project={project}", *options]


def _show(correction: dict[str, Any]) -> None:
    notes = [f"{correction['actor']}, {correction['created_at'][:10]}", correction["reason"]]
    if correction["undone_at"]:
        notes.append(f"undone by {correction['undone_by']}, {correction['undone_at'][:10]}")
    _print(f"{correction['id']}: {correction['summary']} ({'; '.join(filter(None, notes))})")


def _print(line: str) -> None:
    from pgaswatch.system.text.decoding import printable

    click.echo(printable(line))
