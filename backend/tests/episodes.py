"""A project whose benchmarks each go wrong once, and what people can do to it."""

from typing import NamedTuple

from backend.tests.generated import Project, night, noisy, result

CRASH = None
NEVER = 10_000


class Episode(NamedTuple):
    factor: float | None
    start: int
    end: int = NEVER


class Story(Project):
    def __init__(self, service, api, **episodes):
        super().__init__(service, api)
        self.episodes, self.nights = episodes, 0

    def advance(self, to):
        self.measure(range(self.nights, to), self.results_at)
        self.nights = to
        return self.alerts()

    def results_at(self, number):
        results = []
        for name, episode in self.episodes.items():
            factor = episode.factor if episode.start <= number < episode.end else 1
            broken = {"status": "failed", "message": "exit status 139", "samples": []}
            fields = broken if factor is CRASH else {"samples": [noisy(factor, name, number)]}
            results.append(result(benchmark=name, **fields))
        return results

    def post(self, route, **body):
        answer = self.api.post(route, json=body)
        assert answer.is_success, answer.text
        return answer.json()

    def series_id(self, benchmark):
        return self.series(benchmark=benchmark)[0]["id"]

    def merge(self, host, absorbed):
        return self.post(f"/alerts/{host['id']}/merge", alert=absorbed["id"])

    def unmerge(self, absorbed):
        self.api.delete(f"/alerts/{absorbed['id']}/merge").raise_for_status()

    def split(self, alert, *benchmarks):
        return self.post(f"/alerts/{alert['id']}/split", series=[*map(self.series_id, benchmarks)])

    def retract(self, first, last):
        period = {"machine": "cluster-a", "start": night(first), "end": night(last)}
        return self.post(f"{self.route}/retractions", **period, reason="A fan was broken")

    def rename(self, old, new):
        return self.post(f"{self.route}/renames", field="benchmark", old=old, new=new)

    def undo(self, correction):
        self.api.delete(f"/corrections/{correction['id']}").raise_for_status()

    def changes_of(self, alert):
        """The benchmark and kind of each."""
        route = f"/alerts/{alert['id']}"
        return sorted(
            (change["series"]["benchmark"], change.get("kind", "failure"))
            for change in [*self.items(f"{route}/changes"), *self.items(f"{route}/failures")]
        )

    def alert_on(self, benchmark, kind):
        [alert] = [each for each in self.alerts() if (benchmark, kind) in self.changes_of(each)]
        return alert
