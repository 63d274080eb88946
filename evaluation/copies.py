"""Measures how often identical installed releases raise an alert, which is always a false one.

`python -m evaluation.copies` prints the figure of docs/performance.md.
"""

import subprocess
import tempfile
from pathlib import Path

import click

from pgaswatch.system.locations import checkout_folder
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.mpich import install_mpich
from testbed.service import running_service

_COPIES = 5


def _write_config(folder: Path, version: str, launches: int) -> Path:
    """That of `make demo-releases`, with other releases."""
    tables = []
    for name in (f"copy-{number}" for number in range(1, _COPIES + 1)):
        install_mpich(folder / name, version)
        tables.append(f'{{ name = "{name}", prefix = "{name}" }}')
    before, _, rest = (
        (checkout_folder("demo") / "releases.toml").read_text().partition("releases = [")
    )
    after = rest.partition("]\n")[2].replace("launches = 10", f"launches = {launches}")
    (folder / "copies.toml").write_text(f"{before}releases = [{', '.join(tables)}]\n{after}")
    return folder / "copies.toml"


@click.command()
@click.option("--version", default="4.0.3", show_default=True, help="Of MPICH.")
@click.option("--launches", default=10, show_default=True)
@click.option("--trials", default=20, show_default=True)
def main(version: str, launches: int, trials: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, quiet = Path(name), 0
        config = _write_config(folder, version, launches)
        for trial in range(trials):
            # A new server each time, so that no trial sees another's launches.
            with running_service(folder / f"data-{trial}", free_port()) as service:
                service.run(config, stderr=subprocess.DEVNULL)
                alerts = service.get("/projects/mpich/alerts")["items"]
                results = service.get("/projects/mpich/results?limit=5000")["items"]
            quiet += not alerts
            usable = sum(result["status"] == "ok" and not result["disturbed"] for result in results)
            sentences = " ".join(alert["summary"] for alert in alerts) or "no alert"
            click.echo(f"trial {trial + 1}, {usable} of {len(results)} results usable: {sentences}")
        click.echo(f"No alert in {quiet} of {trials} trials")


if __name__ == "__main__":
    main()
