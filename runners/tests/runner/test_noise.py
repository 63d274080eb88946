from pathlib import Path

from pgaswatch.batch.suite.build import Program
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.onboarding.noise import remedies
from runners.tests.runner.test_adaptive_launches import built, timed


def advice(cpu, library, results=(), **sections):
    runtime = {"kind": "shmem", "repository": ".", "build": ["make"]}
    config = RunnerConfig(project="p", machine="m", runtime=runtime, **sections)
    [build] = built(1)
    program = Program(family="rma", runtime="shmem", variants=[], path=Path("rma"))
    build.programs["rma"] = program.model_copy(update={"runtime_libraries": [Path(library)]})
    return "\n".join(remedies(config, build, results, cpu))


def test_the_doctor_names_only_what_would_lower_the_noise_here(tmp_path):
    counting = {"suite": {"measure": ["time", "instructions"]}}
    assert advice(tmp_path, "libsma.a", **counting) == ""

    (tmp_path / "smt").mkdir()
    (tmp_path / "smt/active").write_text("1\n")
    said = advice(tmp_path, "libsma.so.0", [timed("rma", 1, disturbed=True)])
    for cause in ("other work", "several threads", "shared library", "instructions"):
        assert cause in said
    assert advice(tmp_path, "libsma.a", scheduler={"kind": "slurm"}, **counting) == ""
