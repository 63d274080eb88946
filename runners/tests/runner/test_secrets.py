"""No secret leaves the runner, or is shown to the host's other users."""

import base64
import json
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from pgaswatch.system.git import git

# Each has the mark at both ends, so a part of one is found too.
MARK = "zq9x"
CONFIGURED = f"""
[environment]
DEPLOY_TOKEN = "{MARK}'de ploy$'{MARK}"
SITE_LICENCE = "{MARK}-site-{MARK}"
"""
INHERITED = {
    "CI_JOB_TOKEN": f"{MARK}-ci-{MARK}",
    "MIRROR": f"https://ada:{MARK}-url-{MARK}@mirror.invalid/",
}
ENV = "declare -p DEPLOY_TOKEN SITE_LICENCE CI_JOB_TOKEN MIRROR"
PRINT = f"set -x; : $DEPLOY_TOKEN; {ENV}; : --password {MARK}-written-{MARK} --version; "


@pytest.fixture
def leaky(napper):
    napper.edit("'test -s seconds'", f"'{PRINT} test -s seconds'")
    napper.edit("[agent]", f"{CONFIGURED}\n[agent]")
    napper.variables |= INHERITED
    return napper


def stored(runner):
    runs = [runner.service.get(f"/runs/{run['id']}") for run in runner.items("runs")]
    return json.dumps([runs, runner.items("results")])


def test_a_step_or_a_launch_that_prints_secrets_gives_none_away(leaky):
    script = leaky.folder / "nap.sh"
    check = '{"metric": "m", "unit": "s", "better": "lower", "samples": [1], "check": {"a": "%s"}}'
    script.write_text(f"printf '{check}\\n' $SITE_LICENCE; (set -x; {ENV}; exit 1) >&2")
    commits = leaky.add("0.01", "")

    _, errors = leaky("run", "--no-upload", *commits)
    spooled = "".join(file.read_text() for file in leaky.spooled())
    assert leaky("upload")[0] == 0

    for text in (errors, spooled, stored(leaky)):
        assert "REDACTED" in text
        assert MARK not in text
    assert '"check":{"a":"REDACTED"}' in spooled


def test_a_job_and_the_gate_give_none_away(leaky, api):
    good, bad = leaky.add("0.01", "")
    jobs = [
        leaky.post(api, "compare", base=base, head=head) for base, head in [(good, bad), (bad, bad)]
    ]

    assert leaky("agent", "--once")[0] == 0
    texts = [json.dumps(leaky.job(job)) for job in jobs]
    for form in ("table", "markdown", "junit"):
        status, errors = leaky("compare", "--format", form, good, bad)
        assert status == 1
        texts += [errors, leaky.output]

    assert [leaky.job(job)["state"] for job in jobs] == ["done", "failed"]
    for text in texts:
        assert "REDACTED" in text
        assert MARK not in text


def test_a_run_that_was_spooled_with_a_secret_is_uploaded_without(leaky):
    leaky("run", "--no-upload", *leaky.add(""))
    [file] = leaky.spooled()
    printed = f"+ {MARK}-site-{MARK} {leaky.service.token} end"
    file.write_text(file.read_text().replace("build step 1", printed))

    assert leaky("upload")[0] == 0

    assert "+ REDACTED REDACTED end" in stored(leaky)


def test_a_variable_that_holds_a_name_renames_nothing(napper):
    [commit] = napper.add("0.01")
    variables = f'A = "{napper.project}"\nB = "nap_time"\nC = "nightly"\nCACHE_KEY = "{commit}"'
    napper.edit("[agent]", f"[environment]\n{variables}\n[agent]")

    assert napper("run")[0] == 0

    assert napper.stored() == {commit: 3}
    assert [series["metric"] for series in napper.items("series")] == ["nap_time"]
    assert '"size": "nightly"' in stored(napper)


def test_other_users_can_read_no_command_line_or_file_with_a_secret(leaky):
    leaky.edit("test -s seconds", "cat /proc/$$/cmdline > ../../../command-line; test -s seconds")
    leaky.add("0.01")
    assert leaky("upload")[0] == 0
    [work] = leaky.folder.glob("work/*")
    work.chmod(0o755)

    assert leaky("run", "--no-upload")[0] == 0

    assert MARK not in (leaky.folder / "command-line").read_text()
    holding = [
        file for file in work.rglob("*") if file.is_file() and MARK.encode() in file.read_bytes()
    ]
    assert {file.name for file in holding} >= {"plan.json", "build.log"}
    for path in [work, work / "spool", *leaky.spooled(), *holding]:
        assert path.stat().st_mode & 0o077 == 0, path


def test_a_repositorys_password_is_on_no_command_line(napper):
    [commit], password = napper.add("0.01"), f"{MARK}@{MARK}"
    git(napper.runtime.folder, "update-server-info")
    expected, command_lines = base64.b64encode(f"ada:{password}".encode()).decode(), []

    class Repository(SimpleHTTPRequestHandler):
        def do_GET(self):
            command_lines.append(subprocess.check_output(["ps", "-eww", "-o", "args"], text=True))
            if self.headers["Authorization"] == f"Basic {expected}":
                return super().do_GET()
            self.send_response(401)
            self.send_header("WWW-Authenticate", "Basic")
            return self.end_headers()

    handler = partial(Repository, directory=napper.runtime.folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        place = f"127.0.0.1:{server.server_port}/.git"
        napper.edit('"runtime"', f'"http://ada:{MARK}%40{MARK}@{place}"')
        status, errors = napper("run", no_proxy="127.0.0.1")
        server.shutdown()

    assert (status, napper.stored()) == (0, {commit: 3}), errors
    fetching = [line for line in "".join(command_lines).splitlines() if place in line]
    assert fetching
    assert MARK not in "".join(fetching)
