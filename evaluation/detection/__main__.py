"""Prints the detector's scores. See `python -m evaluation.detection --help`."""

import time
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path

import click
import numpy as np

from evaluation.detection import loaders, real
from evaluation.detection.charts import save_charts
from evaluation.detection.histories import generate, noise_of, shapes
from evaluation.detection.peers import PEERS
from evaluation.detection.scenarios import SCENARIOS, is_right
from evaluation.detection.scores import Detector, pgaswatch, score
from evaluation.detection.serving import serving
from evaluation.detection.tracks import Floats, read_measured
from pgaswatch.errors import PgaswatchError

_PARTS = ("real", "generated", "peers", "scenarios")
_TRAINING_COUNT = 100
_GIVEN = click.Path(exists=True, file_okay=False, path_type=Path)
_MADE = click.Path(file_okay=False, resolve_path=True, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
@click.option("--seed", default=1, type=click.IntRange(0))
@click.option("--count", default=300, type=click.IntRange(1), help="Histories of each shape.")
@click.option("--trials", default=10, type=click.IntRange(1), help="Of each scenario.")
@click.option(
    "--scenario", "chosen", multiple=True, type=click.Choice(SCENARIOS), help="Only these."
)
@click.option("--asv", type=_GIVEN, help="One machine's folder of asv results.")
@click.option("--google-benchmark", type=_GIVEN, help="One build's folder of Kokkos's results.")
@click.option("--legion", type=_GIVEN, help="The folder of Legion's measurements.")
@click.option("--repository", type=_GIVEN, help="Legion's git repository.")
@click.option("--data", type=_MADE, help="Keep the real histories here, or take them from here.")
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), help="Also count alerts from then on.")
@click.option("--charts", type=_MADE, help="Save charts of the real alerts above low here.")
def main(
    parts: tuple[str, ...],
    seed: int,
    count: int,
    trials: int,
    chosen: tuple[str, ...],
    data: Path | None,
    since: datetime | None,
    charts: Path | None,
    **sources: Path | None,
) -> None:
    """Score the detector, by default in all parts.

    A real history also lends its noise to the generated ones. `peers` includes `generated`.
    """
    parts = parts or _PARTS
    if bool(sources["legion"]) != bool(sources["repository"]):
        raise click.UsageError("--legion and --repository go together")
    if charts and not find_spec("matplotlib"):
        raise click.UsageError("--charts needs matplotlib, from the extra `evaluation`")
    noise: list[Floats] = []
    if data or any(sources.values()):
        with serving(data) as (service, client):
            for project in loaders.load(service, client, sources):
                measured = read_measured(client, project, service.data)
                noise += noise_of(measured.tracks.values())
                if "real" not in parts:
                    continue
                seconds = real.analyse_again(client, project)
                print(f"{project}: {len(measured.tracks)} series, analysed in {seconds:.1f} s")
                alerts = real.read_alerts(client, project, measured)
                real.report(measured, alerts, str(since.date()) if since else None)
                if charts:
                    save_charts(charts, project, measured, [a for a in alerts if a.is_above_low])
    elif "real" in parts:
        print("real histories: skipped, since none was given")
    if "generated" in parts or "peers" in parts:
        _generated(seed, count, noise, with_peers="peers" in parts)
    if "scenarios" in parts:
        _scenarios(seed, trials, chosen or tuple(SCENARIOS))


def _generated(seed: int, count: int, noise: list[Floats], *, with_peers: bool) -> None:
    detectors: dict[str, Detector] = {"pgaswatch": pgaswatch}
    planted = [shape for title, shape in shapes(noise).items() if title.startswith("steps")]
    training = [each for shape in planted for each in generate(shape, seed + 1, _TRAINING_COUNT)]
    for name, peer in PEERS.items() if with_peers else ():
        if not find_spec(peer.module.partition(".")[0]):
            print(f"{name}: skipped, since it is not installed")
            continue
        detectors[name], settings = peer.tuned(training)
        print(f"{name}: {settings}")
    for title, shape in shapes(noise).items():
        print(f"{title}, {count} histories:")
        histories = generate(shape, seed, count)
        for name, detect in detectors.items():
            start, changes = time.monotonic(), detect(histories)
            print(f"  {name:10} {score(histories, changes)}  {time.monotonic() - start:5.1f} s")


def _scenarios(seed: int, trials: int, names: tuple[str, ...]) -> None:
    with serving(None) as (_, client):
        for name in names:
            scenario = SCENARIOS[name]
            for quiet in (False, True) if scenario.has_twin else (False,):
                randoms = (np.random.default_rng([seed, trial]) for trial in range(trials))
                right = sum(is_right(client, scenario, each, quiet=quiet) for each in randoms)
                title = f"{name}, quiet" if quiet else name
                print(f"{title}: {right / trials:.2f} right, of {trials} trials", flush=True)


if __name__ == "__main__":
    try:
        main()
    except PgaswatchError as error:
        raise SystemExit(f"Error: {error}") from None
