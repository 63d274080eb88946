"""Installs six releases of MPICH, measures them, and prints what the detector found."""

import shutil
from pathlib import Path

import click

from demo.steps import demo_options, demo_service, print_alerts
from pgaswatch.documents.runs import label_hash
from pgaswatch.errors import PgaswatchError
from pgaswatch.measuring.config.loading import load_config
from pgaswatch.system.exit_status import run_command
from testbed.mpich import install_mpich
from testbed.service import Service

# From this release on, conda-forge builds MPICH with the ch4 device, whose put is much slower.
_SLOWER_PUT = "4.1.2"


@click.command()
@demo_options(".demo/releases")
def demo(folder: Path, port: int | None, then_exit: bool) -> None:
    with demo_service(folder, port, then_exit=then_exit) as service:
        file = Path(shutil.copy(Path(__file__).with_name("releases.toml"), folder))
        config = load_config(file)
        for release in config.runtime.releases:
            install_mpich(folder / "mpich" / release.name, release.name)
        service.run(file)
        alerts = print_alerts(service, config.project)
        wanted = ("regression", "runtime", label_hash(_SLOWER_PUT))
        if not any(
            (alert["kind"], alert["cause"], alert["bad_commit"]) == wanted
            and _includes_the_put(service, alert["id"])
            for alert in alerts
        ):
            raise PgaswatchError(f"no alert names {_SLOWER_PUT}, the release that slowed the put")


def _includes_the_put(service: Service, alert_id: int) -> bool:
    changes = service.get(f"/alerts/{alert_id}/changes?limit=1000")["items"]
    return any(change["series"]["metric"] == "put_latency" for change in changes)


if __name__ == "__main__":
    run_command(demo)
