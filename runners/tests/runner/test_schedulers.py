"""Scripts and job states. Stand-ins for the schedulers' commands give each test's answer.

The answers of Flux and PBS are those of flux-core 0.70 and OpenPBS 23.06. LSF's follow its manual.
"""

import shlex
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.plan import Launch, Plan
from pgaswatch.errors import PgaswatchError
from pgaswatch.measuring.config.settings import SchedulerConfig
from pgaswatch.measuring.scheduling.queue import SCHEDULERS, Queue
from pgaswatch.measuring.scheduling.schedulers.scheduler import Answer

PLAN = Plan(
    purpose="sweep",
    builds=[],
    launches=[Launch(program="rma", benchmark="rma", variants=[], ranks=12, nodes=3)],
    size="smoke",
    variables={},
    launch_timeout=60,
    settings={},
    expected_seconds=60,
    limit_seconds=3_610,
)
SITE = {"account": "m 42", "queue": "debug", "cores_per_rank": 2}
SUBMITTED = {
    "slurm": ("sbatch", "17;alpha\n", "17"),
    "pbs": ("qsub", "17.head\n", "17.head"),
    "lsf": ("bsub", "Job <17> is submitted to queue <debug>.\n", "17"),
    "flux": ("flux", "ƒ2LrM7czT\n", "ƒ2LrM7czT"),
}
STATUS_COMMANDS = {"slurm": "squeue", "pbs": "qstat", "lsf": "bjobs", "flux": "flux"}
PBS_STATE = "Job Id: 17.head.example.org\n    Job_Name = pgaswatch\n    job_state = {}\n\n"


class Site:
    def __init__(self, folder):
        self.folder = folder

    def queue(self, kind, **settings):
        config = SchedulerConfig(**{"kind": kind, "poll_seconds": 1e-9, **settings})
        return Queue(config, {"PATH": f"{self.folder}:/usr/bin:/bin"})

    def answer(self, command, output="", errors="", status=0):
        (self.folder / command).write_text(
            f'#!/bin/sh\necho "$*" >> {self.folder}/calls; cat > {self.folder}/input\n'
            f"printf %s {shlex.quote(output)}; printf %s {shlex.quote(errors)} >&2; exit {status}\n"
        )
        (self.folder / command).chmod(0o755)

    def directives(self, kind, **settings):
        prefix = f"{SCHEDULERS[kind].directive_prefix} "
        lines = self.queue(kind, **settings).script(PLAN, self.folder).splitlines()
        return [line.removeprefix(prefix) for line in lines if line.startswith(prefix)]


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def test_pbs_asks_for_every_ranks_cores_and_puts_the_constraint_in_the_chunk(site):
    options = {"l": "filesystems=home"}

    directives = site.directives("pbs", **SITE, constraint="model=rome", options=options)

    assert {
        "-l select=3:ncpus=8:mpiprocs=4:ompthreads=2:model=rome",
        "-l place=scatter:exclhost",
        "-l walltime=01:02:00",
        '-q "debug"',
        '-A "m 42"',
        '-l "filesystems=home"',
        "-V",
    } <= set(directives)
    reserved = site.directives("pbs", **SITE, reservation="R7")
    assert [directive for directive in reserved if directive.startswith("-q")] == ['-q "R7"']


def test_lsf_asks_for_slots_or_for_nodes_and_never_for_both(site):
    def placement(**settings):
        directives = site.directives("lsf", **SITE, **settings)
        assert {"-W 1:02", '-q "debug"', '-P "m 42"'} <= set(directives)
        return [directive for directive in directives if directive[:2] in ("-n", "-R", "-x")]

    assert placement(constraint="ib") == [
        "-n 12",
        '-R "select[ib] span[ptile=4] affinity[core(2)]"',
        "-x",
    ]
    assert "-x" not in placement(exclusive=False)
    site.answer("jsrun")
    assert placement() == ["-nnodes 3"]
    assert placement(jsrun=False)[0] == "-n 12"


def test_flux_gets_its_slots_queue_and_bank(site):
    assert {
        "--nodes=3",
        "--nslots=12",
        "--cores-per-slot=2",
        "--exclusive",
        "--time-limit=62m",
        '--queue="debug"',
        '--setattr=system.bank="m 42"',
        '--requires="fast"',
    } <= set(site.directives("flux", **SITE, constraint="fast"))


def test_no_more_time_is_asked_for_than_the_queue_allows(site):
    assert "--time=30" in site.directives("slurm", max_minutes=30.5)


@pytest.mark.parametrize("kind", SCHEDULERS)
def test_the_script_goes_to_standard_input_and_runs_the_batch_once(site, kind):
    command, printed, job_id = SUBMITTED[kind]
    site.answer(command, f"Welcome to node 5\n{printed}")
    folder = BatchFolder.create(site.folder / "a $(b) 'c'", PLAN)

    assert site.queue(kind).submit(folder, "mine") == job_id

    script = (site.folder / "input").read_text()
    assert script == (folder.path / "script.sh").read_text()
    assert shlex.split(script.splitlines()[-1])[3:6] == [
        "pgaswatch.batch",
        str(folder.path),
        "mine",
    ]
    subprocess.run(["bash", "-n", folder.path / "script.sh"], check=True)


@pytest.mark.parametrize(
    ("kind", "answer", "is_over"),
    [
        ("slurm", ("17 A_NEW_STATE\n170 COMPLETED\n",), False),
        ("slurm", ("17 NODE_FAIL\n",), True),
        ("slurm", ("170 RUNNING\n",), True),
        ("slurm", ("", "Unable to contact slurm controller", 1), False),
        *(("pbs", (PBS_STATE.format(state),), False) for state in "QHWTRSUE"),
        ("pbs", (PBS_STATE.format("F"),), True),
        ("pbs", ("", "qstat: Unknown Job Id 17.head\n", 153), True),
        ("pbs", (PBS_STATE.format("R"), "qstat: Unknown Job Id 170.head\n", 153), False),
        ("pbs", ("", "qstat: 17.head Job has finished, use -x or -H to obtain", 35), True),
        ("pbs", ("", "qstat: cannot connect to server head (errno=15010)\n", 255), False),
        *(
            ("lsf", (f"17 {state}\n",), state in ("DONE", "EXIT"))
            for state in "PEND PROV PSUSP RUN USUSP SSUSP WAIT UNKWN ZOMBI DONE EXIT".split()  # noqa: SIM905
        ),
        ("lsf", ("", "Job <17> is not found\n", 255), True),
        ("lsf", ("", "LSF is down. Please wait ...\n", 255), False),
        ("flux", ("ƒ2LrM7czT SCHED\n",), False),
        ("flux", ("ƒ2LrM7czT CLEANUP\n",), False),
        ("flux", ("f2LrM7czT CANCELED\n",), True),
        ("flux", ("ƒ2LrM7czT TIMEOUT\n",), True),
        ("flux", ("", "JobID f2LrM7czT unknown\n"), True),
        ("flux", ("", "flux-jobs: ERROR: Unable to connect to Flux\n", 1), False),
    ],
)
def test_a_job_is_over_only_when_the_scheduler_says_so(site, kind, answer, is_over):
    site.answer(STATUS_COMMANDS[kind], *answer)

    assert site.queue(kind).is_over(SUBMITTED[kind][2]) == is_over


def test_one_question_covers_all_jobs_and_needs_no_history(site):
    site.answer("qstat", PBS_STATE.format("R"), "qstat: Unknown Job Id 18.head\n", 153)
    queue = site.queue("pbs", poll_seconds=600)

    answers = [queue.is_over(job_id) for job_id in 3 * ["17.head", "18.head"]]

    assert answers == 3 * [False, True]
    assert (site.folder / "calls").read_text() == "-f 17.head\n-f 17.head 18.head\n"


def test_a_failed_cancellation_is_an_error_only_while_the_job_lives(site):
    site.answer("bkill", "", "Job <17>: User permission denied\n", 255)
    site.answer("bjobs", "17 RUN\n")
    queue = site.queue("lsf")

    with pytest.raises(PgaswatchError, match=r"cannot cancel .* 17: .*permission denied"):
        queue.cancel("17")
    site.answer("bjobs", "17 EXIT\n")
    queue.cancel("17")


@given(st.sampled_from(list(SCHEDULERS)), st.text(), st.text())
def test_no_output_of_a_failed_command_ends_a_job_that_it_does_not_name(kind, output, errors):
    scheduler = SCHEDULERS[kind](SchedulerConfig(kind=kind), {})

    assert scheduler.states(["90817263"], Answer(1, output, errors)) == {}


def test_pbs_which_shows_a_jobs_variables_to_everyone_is_given_no_secret(
    site, tmp_path, monkeypatch
):
    monkeypatch.setenv("DEPLOY_TOKEN", "it's secret")
    (tmp_path / "qsub").write_text(f"#!/bin/sh\n(env; cat) > {tmp_path}/seen; echo 17.head")
    (tmp_path / "qsub").chmod(0o755)
    folder = BatchFolder.create(tmp_path / "batch", PLAN)

    site.queue("pbs").submit(folder, "mine")

    assert "s secret" not in (tmp_path / "seen").read_text()
    set_up = (folder.path / "script.sh").read_text().rpartition("exec ")[0]
    job = subprocess.check_output(["bash", "-c", f"{set_up}printenv DEPLOY_TOKEN"], env={})
    assert job == b"it's secret\n"
    assert {file.stat().st_mode & 0o077 for file in folder.path.iterdir()} == {0}
