"""Two routes, or two parts of one answer, choose the same commits and the same launches."""

from uuid import uuid4

import pytest

from backend.tests.generated import BAD, commit, level, night, noisy, result, sha, upload_step
from backend.tests.test_indexes import tag
from backend.tests.test_releases import measure_releases, releases
from backend.tests.test_triage import upload_steps


def get(project, route, **params):
    return project.api.get(f"{project.route}/{route}", params=params).raise_for_status().json()


def as_on_the_page(project, **params):
    return get(project, "compare", merge_base=True, nearest=True, **params)


def launch_thrice(project, at, times, **place):
    for launch in range(3):
        results = [
            result(noisy(time, launch, name), benchmark=name) for name, time in times.items()
        ]
        project.upload(at, results, **place)


@pytest.fixture
def diverged(project):
    """After the fork at 1, main makes gups faster, and the branch makes ft slower."""
    topic = commit(9, hash=sha("topic"), parents=[sha(1)])
    for machine in ("cluster-a", "main-only"):
        for number in range(3):
            launch_thrice(
                project, number, {"ft": 1, "gups": level(number, 0.5, 2)}, machine=machine
            )
    launch_thrice(project, topic, {"ft": 1.5, "gups": 1}, branch="topic")
    project.push([*map(commit, range(3))])
    project.push([commit(0), commit(1), topic], branch="topic")
    return project


def test_a_branch_is_reported_from_its_merge_base_and_by_its_name(diverged):
    report = get(diverged, "report", base="main", head="topic", document="markdown")
    page = as_on_the_page(diverged, base="main", head="topic", machine="cluster-a")

    [place] = report["places"]
    assert [(each["verdict"], each["benchmark"]) for each in place["findings"]] == [
        ("regression", "ft")
    ]
    assert (place["base"], place["head"]) == (page["base"], page["head"])
    assert (page["base"]["hash"], page["branch"], page["notes"]) == (
        sha(1),
        "topic",
        report["notes"],
    )
    assert [each["machine"] for each in report["unmeasured"]] == ["main-only"]
    assert report["title"] == "Performance of topic against main"
    assert f"their merge base, {sha(1)[:7]}" in report["document"]
    assert as_on_the_page(diverged, base=sha(0), head=sha(1))["branch"] is None


def test_two_releases_are_compared_as_they_are(diverged):
    tag(diverged, 2, **{"v2.0": 2, "v1.1.1": "topic"})

    page = as_on_the_page(diverged, base="v1.1.1", head="v2.0", machine="cluster-a")
    report = get(diverged, "report", base="v1.1.1", head="v2.0")

    assert (page["base"]["name"], page["notes"]) == ("v1.1.1", [])
    assert page["verdicts"] == report["places"][0]["verdicts"] == {"improvement": 2}
    # A branch stays one, though its head has a tag.
    assert as_on_the_page(diverged, base="main", head="topic")["base"]["hash"] == sha(1)


def test_two_configs_fall_back_to_one_commit(project):
    for number, configs in enumerate([("ucx", "ofi"), ("ucx",)]):
        for config in configs:
            launch_thrice(project, number, {"ft": 1 + number}, config=config)

    page = as_on_the_page(project, base=sha(1), head=sha(1), config="ucx", base_config="ofi")

    assert (page["base"]["hash"], page["head"]["hash"]) == (sha(0), sha(0))
    assert (page["verdicts"], len(page["notes"])) == ({"unchanged": 1}, 1)


def test_a_release_against_itself_is_said_to_be_that(project):
    project.measure(range(2), lambda _: [result()])
    tag(project, 1, v1=1)

    report = get(project, "report", base="v1", head="main", document="markdown")

    assert report["notes"] == ["v1 and main are the same commit, so nothing differs."]
    assert "Not measured" not in report["document"]


def test_imported_labels_are_releases_everywhere(project):
    names = ["v1.0", "v1.9", "v1.10"]
    for release in releases(["Results of 2026-01-01", *names]):
        project.upload(release, [result()])

    assert [each["name"] for each in get(project, "releases")["items"]] == names[::-1]
    assert get(project, "indexes")["items"][0]["release"] == "v1.9"


def test_a_time_and_its_rate_read_alike_and_two_series_have_a_median(project):
    for number, launch in [(number, launch) for number in range(2) for launch in range(3)]:
        time = noisy(1.5**number, launch)
        results = [result(time), result(1 / time, metric="rate", unit="DOF/s", better="higher")]
        results += [result(time**power, benchmark="ft", variant=f"v{power}") for power in (1, 3)]
        project.upload(number, results)

    [place] = get(project, "report", base=sha(0), head=sha(1))["places"]

    assert [each["cells"]["Change"] for each in place["findings"]] == [
        "median 2.2× slower, up to 3.4× slower",
        "1.5× slower",
    ]


def test_the_report_has_the_verdict_of_an_alert_on_three_launches(project):
    measure_releases(project)
    [alert] = project.alerts()

    [place] = get(project, "report", base="4.0.3", head="4.2.0")["places"]

    assert [(each["verdict"], each["alerts"]) for each in place["findings"]] == [
        ("regression", [alert["id"]])
    ]


def test_compare_and_the_report_take_a_jobs_verdicts_alike(project, api):
    project.measure(range(2), lambda number: [result(1 + number)])
    series = {"benchmark": "minigmg", "metric": "solve_time", "variant": "default", "ranks": 1}
    verdict = {"series": series, "unit": "s", "better": "lower", "verdict": "regression"}
    ends = {"base": sha(0), "head": sha(1)}
    job = {
        "key": str(uuid4()),
        "request": {"kind": "compare", "project": project.name, "machine": "cluster-a", **ends},
        "result": {"verdict": "regression", "summary": "slower", **ends},
    }
    job["result"]["comparisons"] = [verdict | {"base": 1, "head": 2.1, "launches": 6}]
    stored = api.post(f"{project.route}/finished-jobs", json=job).raise_for_status().json()

    page = as_on_the_page(project, **ends, machine="cluster-a", config="default")
    [place] = get(project, "report", **ends)["places"]
    assert place["verdicts"] == page["verdicts"] == {"regression": 1}
    assert place["findings"][0]["cells"]["Change"] == page["cells"][0]["change"] == "2.1× slower"
    assert (page["job_ids"], page["items"][0]["launches"]) == ([stored["id"]], 6)
    assert get(project, "compare", **ends)["verdicts"] == {"unclear": 1}


@pytest.mark.parametrize("flaw", ["disturbed", "oversubscribed"])
def test_a_value_and_its_parts_come_from_the_same_launches(project, flaw):
    for number, time, is_flawed in [(0, 9, True), (0, 1, False), (0, 9, True), (1, 9, True)]:
        parts = {"phases": {"all": [time]}, "levels": {"0": [time]}}
        sizes = {"message_sizes": {"8": time}}
        project.upload(number, [result(time, **parts, **sizes, **{flaw: is_flawed})])

    for number, time in enumerate([1, 9]):
        [bar] = get(project, "breakdowns", commit=sha(number))["items"]
        [point] = get(project, "scaling", commit=sha(number))["items"]
        parts = bar["phases"]["all"], bar["levels"]["0"], bar["message_sizes"]["8"]
        assert {bar["value"], *parts, point["high"], project.history()[number]["value"]} == {time}
        is_marked = bar["oversubscribed"] or bar["disturbed_launches"] == bar["launches"]
        assert is_marked == (time == 9)


def test_a_count_that_became_unsupported_did_not_break(project):
    lacking = {"status": "unsupported", "message": "it waits for another rank", "samples": []}
    for number, changes in enumerate([{}, lacking]):
        count = result(100, metric="put_instructions", unit="instructions", **changes)
        project.upload(number, [count, result(**changes)])

    page = get(project, "compare", base=sha(0), head=sha(1))

    assert [(each["unit"], each["verdict"]) for each in page["items"]] == [("s", "broke")]
    assert page["not_compared"] == {"unsupported": 1}


def test_an_alert_belongs_to_the_configs_that_moved(project):
    for config, factor in {"ucx": 1.3, "ofi": 1}.items():
        for number in range(16):
            project.upload(number, [result(noisy(level(number, factor), number))], config=config)

    [alert] = project.alerts(config="ucx", benchmark="minigmg")

    assert alert["configs"] == get(project, "alert-counts")["configs"] == ["ucx"]
    assert project.alerts(config="ofi", benchmark="minigmg") == []


def test_alerts_can_be_chosen_by_one_series(project):
    project.measure(range(16), lambda at: [result(noisy(level(at), at)), result(ranks=2)])
    moved, level_one = (project.series(ranks=ranks)[0]["id"] for ranks in (1, 2))

    assert [len(project.alerts(series=each)) for each in (moved, level_one)] == [1, 0]


def test_a_revert_shows_on_its_alert_at_once_and_is_no_suspect(project):
    def measure(numbers):
        project.measure(numbers, lambda at: [result(noisy(1.5 if BAD <= at < 16 else 1, at))])

    measure(range(17))
    [alert] = project.alerts()
    assert f"it seems to have recovered at {sha(16)[:7]}" in alert["summary"]
    assert (alert["state"], project.alerts(suspected=True)) == ("open", [])

    measure(range(17, 22))
    [fixed] = project.alerts(state="fixed")
    assert (fixed["id"], "seems" in fixed["summary"]) == (alert["id"], False)


def test_one_fast_night_does_not_close_an_alert(project):
    for numbers, seems in [(range(17), True), (range(17, 22), False)]:
        project.measure(numbers, lambda at: [result(noisy(1.5 if BAD <= at != 16 else 1, at))])
        [alert] = project.alerts()
        assert (alert["state"], "seems" in alert["summary"]) == ("open", seems)


@pytest.mark.parametrize(
    ("log", "quoted"),
    [
        ("Reading input\nrank 1 exited on signal 11\nbye", "rank 1 exited on signal 11"),
        ("ft did not finish within 9 s\nkilled by signal 15", "ft did not finish within 9 s"),
        ("checksum differs\nexpected 3", "checksum differs"),
    ],
)
def test_a_failures_sentence_quotes_its_cause(project, log, quoted):
    failure = result(status="failed", message=log, samples=[])
    project.measure(range(8), lambda number: [failure if number > 4 else result()])

    assert project.alerts()[0]["summary"].endswith(f": {quoted}.")
    [place] = get(project, "report", base=sha(0), head=sha(7))["places"]
    assert place["findings"][0]["cells"]["Change"] == quoted


def test_search_finds_an_alert_by_all_that_people_know_it_by(project, api):
    host, merged, other = upload_steps(project, {"ft": BAD, "halo": BAD + 3, "rma": BAD + 6})
    project.patch(f"/alerts/{merged['id']}", ticket="PGAS-7", assignee="reviewer")
    project.patch(f"/alerts/{other['id']}", note=f"like #{host['id']}")
    api.post(f"/alerts/{host['id']}/merge", json={"alert": merged["id"]}).raise_for_status()
    api.post(f"/alerts/{other['id']}/comments", json={"text": "firmware?"}).raise_for_status()

    def found(text):
        hits = project.items(f"{project.route}/search", q=text)
        return [int(hit["key"]) if hit["kind"] == "alert" else hit["kind"] for hit in hits]

    assert found(f"#{host['id']}") == [host["id"], other["id"]]
    assert found(str(host["id"]))[0] == found(f"Alert {host['id']}")[0] == host["id"]
    assert found(f"#{merged['id']}") == found("pgas-7") == found("reviewer") == [merged["id"]]
    assert found("firmware") == [other["id"]]


def test_search_names_the_metric_that_it_found(project):
    metrics = ["put_latency", "put_bandwidth"]
    project.upload(0, [result(benchmark="rma", metric=metric) for metric in metrics])

    for text, metric in [("put_bandwidth", "put_bandwidth"), ("rma", None)]:
        [hit] = project.items(f"{project.route}/search", q=text)
        assert (hit["key"], hit["metric"]) == ("rma", metric)


def test_runs_are_ordered_by_their_start_and_filtered(project):
    wrong = result(status="wrong", message="no", samples=[])
    project.upload(2, [wrong])
    project.upload(0, [result()], config="ucx")
    project.upload(1, [result()], machine="cluster-b", branch="topic")

    def nights(**filters):
        return [run["started_at"][:10] for run in get(project, "runs", **filters)["items"]]

    first, second, third = (night(number)[:10] for number in range(3))
    assert (nights(), nights(order="started")) == ([second, first, third], [third, second, first])
    cursor = get(project, "runs", order="started", limit=1)["next"]
    assert nights(order="started", cursor=cursor) == [second, first]
    assert nights(machine="cluster-b") == nights(branch="topic") == [second]
    assert (nights(config="ucx"), nights(failed=True)) == ([first], [third])


def test_failures_are_found_at_a_commit_and_after_it(project):
    wrong = result(status="wrong", message="no", samples=[])
    project.measure(range(4), lambda number: [result() if number == 1 else wrong])

    def commits(**filters):
        return [each["commit"] for each in get(project, "failures", **filters)["items"]]

    assert (commits(commit=sha(0)), commits(after=sha(1))) == ([sha(0)], [sha(3), sha(2)])
    assert commits(benchmark="ft") == []


def test_a_withdrawn_alert_can_be_told_from_an_open_one(project):
    upload_step(project)
    project.patch(f"/alerts/{project.alerts()[0]['id']}", note="looking")
    project.patch(f"/series/{project.series()[0]['id']}/settings", muted=True)

    assert (len(project.alerts(withdrawn=True)), project.alerts(withdrawn=False)) == (1, [])


def test_a_runner_learns_that_its_config_names_another_project(project, stranger):
    headers = {"Authorization": f"Bearer {project.token('upload')['token']}"}

    refusal = stranger.post("/projects", json={"name": "checkout"}, headers=headers)

    assert refusal.status_code == 403
    assert "there is no project 'checkout'" in refusal.json()["detail"]
    assert f"if you mean '{project.name}', set `project` to that" in refusal.json()["detail"]


def test_a_webhooks_secret_is_shown_once(project, api):
    hook = {"kind": "webhook", "target": "http://127.0.0.1:1/"}

    first, again = (api.post(f"{project.route}/destinations", json=hook).json() for _ in "12")

    assert (bool(first["secret"]), again["secret"], again["id"]) == (True, None, first["id"])
