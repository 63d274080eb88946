import re
import string

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from pgaswatch.errors import InputError
from pgaswatch.job_documents import SeriesName
from pgaswatch.measuring.config.loading import SuiteConfig, load_config
from pgaswatch.measuring.scheduling.durations import Durations
from pgaswatch.measuring.scheduling.launches import launches_of
from pgaswatch.measuring.scheduling.planning import Planner
from pgaswatch.measuring.workflows.selection import launches_for
from pgaswatch.system.locations import checkout_folder

CONFIG = """\
project = "sample"
machine = "zürich"

[runtime]
kind = "shmem"
repository = "../runtime"
build = ["make install"]

[suite]
ranks = [1, 2, 2]

[environment]
OMP_NUM_THREADS = 1
"""


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    file = tmp_path_factory.mktemp("config") / "runner.toml"

    def load(text, encoding="utf-8"):
        file.write_bytes(text.encode(encoding))
        return load_config(file)

    load.folder = file.parent
    return load


def test_defaults_and_paths(load):
    config = load(CONFIG)

    assert config.runtime.repository == f"{load.folder}/../runtime"
    assert (config.config, config.suite.ranks) == ("default", [1, 2])
    assert {"rma", "gups"} <= set(config.suite.families)
    assert config.environment == {"OMP_NUM_THREADS": "1"}


@pytest.mark.parametrize(
    ("line", "launches", "rounds"),
    [("", "adaptive", 3), ('launches = "adaptive"', "adaptive", 3), ("launches = 5", 5, 5)],
)
def test_launches_are_adaptive_or_a_number(load, line, launches, rounds):
    suite = load(CONFIG.replace("[suite]", f"[suite]\n{line}")).suite
    assert (suite.launches, suite.rounds) == (launches, rounds)


@pytest.mark.parametrize("value", ['"auto"', '"3"', "0", "-1", "2.5", "true", "[3]", str(2**31)])
def test_other_launches_are_refused(load, value):
    with pytest.raises(InputError, match=r'suite\.launches: write "adaptive", or a whole number'):
        load(CONFIG.replace("[suite]", f"[suite]\nlaunches = {value}"))


@pytest.mark.parametrize("url", ["https://forge.example/a/b.git", "git@forge.example:a/b.git"])
def test_a_remote_repository_is_not_a_path(load, url):
    assert load(CONFIG.replace("../runtime", url)).runtime.repository == url


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_way_a_file_is_saved_does_not_matter(load, encoding, line_end):
    assert load(CONFIG.replace("\n", line_end), encoding) == load(CONFIG)


def test_an_unknown_encoding_is_not_guessed(load):
    with pytest.raises(InputError, match="line 2: not UTF-8"):
        load(CONFIG, "cp1252")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("repository", "repositry", "unknown key 'runtime.repositry'; did you mean 'repository'?"),
        ("[suite]", "[suit]", "unknown key 'suit'; did you mean 'suite'?"),
        ("[suite]\n", "", "unknown key 'runtime.ranks'; it belongs under [suite]"),
        ('kind = "shmem"', "", "runtime.kind: field required"),
        ('"shmem"', '"chapel"', "runtime.kind: input should be 'upcxx', "),
        ("[1, 2, 2]", "[1, 0]", "suite.ranks[1]: input should be greater than or equal to 1"),
        ("ranks = [1, 2, 2]", 'families = ["gup"]', "no family 'gup'; did you mean 'gups'?"),
        ("ranks = [1, 2, 2]", 'variants = ["shmem/atomic"]', "did you mean 'shmem/atomics'?"),
        ("ranks = [1, 2, 2]", 'launcher = ["srun"]', "must hold {ranks}"),
        ("ranks = [1, 2, 2]", "nodes = [2]", "suite.nodes: also give suite.ranks_per_node or"),
        ("ranks = [1, 2, 2]", "ranks_per_node = 2", "alone, it belongs under [scheduler]"),
        ("[suite]", '[scheduler]\nkind = "flux"\nreservation = "r"\n[suite]', "no reservations"),
        ("[suite]", 'dependencies = ["PMIx"]\n[suite]', 'write { name = "PMIx", version ='),
        ("[suite]", '[[runtime.releases]]\nname = "1"\n[suite]', "takes the place of runtime.rep"),
        ('"sample"', "sample", "not valid TOML: Invalid value (at line 1, column 11)"),
    ],
)
def test_a_mistake_is_named(load, old, new, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(CONFIG.replace(old, new))


@pytest.mark.parametrize(
    ("releases", "message"),
    [
        ("[]", "runtime.repository: field required, unless there are [[runtime.releases]]"),
        ('[{name = "1"}]', "runtime.releases[0]: give '1' a prefix or modules"),
        ('[{name = 4.10, prefix = "a"}]', "runtime.releases[0].name: write it in quotes"),
        ('[{name = "1", module = ["a"]}]', "did you mean 'modules'?"),
        ('[{name = "1..2", prefix = "a"}]', "two dots would read as a range"),
        ('[{name = "1", prefix = "a"}, {name = "1", prefix = "b"}]', "two releases are named '1'"),
    ],
)
def test_a_mistake_in_the_releases_is_named(load, releases, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(f'project = "p"\nmachine = "m"\n[runtime]\nkind = "mpi"\nreleases = {releases}')


@given(
    st.sampled_from(sorted(SuiteConfig.model_fields)),
    st.integers(0, 20),
    st.sampled_from(string.ascii_lowercase),
)
def test_any_slip_of_one_letter_suggests_the_right_key(load, key, place, letter):
    typo = key[:place] + letter + key[place:]
    assume(not typo.startswith("launch") or key == "launch_timeout")

    with pytest.raises(InputError, match=f"'suite.{typo}'; did you mean '{key}'"):
        load(CONFIG.replace("ranks", typo))


def test_the_manuals_examples_load(load):
    manual = (checkout_folder("docs") / "runner.md").read_text()
    repository, settings, releases, command = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    config = load(repository + settings + command)

    assert [each.config for each in config.configs] == ["gcc12-tcp", "gcc12-shm"]
    assert (len(config.runtime.build), config.suite.commands[0].ranks) == (2, [4, 16])
    assert [release.name for release in load(releases).runtime.releases] == ["4.0.3", "4.1.2"]


def test_the_examples_of_sites_load(load):
    manual = (checkout_folder("docs") / "cluster.md").read_text()
    cray, infiniband = map(load, re.findall(r"```toml\n(.*?)```", manual, re.DOTALL))

    assert (cray.scheduler.kind, cray.scales[-1]) == ("slurm", (1024, 16))
    assert (infiniband.scheduler.kind, infiniband.scales[:2]) == ("pbs", [(2, 1), (2, 2)])


def with_sweep(load, sweep):
    suite = f'families = ["gups"]\n{sweep}\n[scheduler]\nranks_per_node = 6'
    return load(CONFIG.replace("ranks = [1, 2, 2]", suite))


@pytest.mark.parametrize(
    ("sweep", "scales"),
    [
        ('ranks = "4..16"', [(4, 1), (8, 2), (16, 3)]),
        ('nodes = "1..4"', [(6, 1), (12, 2), (24, 4)]),
        ("ranks = [2, 12]\nnodes = [2]", [(2, 1), (12, 2)]),
        ("ranks = [2]\nnodes = [2]\nranks_per_node = 1", [(2, 1), (2, 2)]),
    ],
)
def test_a_sweep_is_by_ranks_or_by_nodes_or_both(load, sweep, scales):
    launches = launches_of(with_sweep(load, sweep))

    assert [(launch.ranks, launch.nodes) for launch in launches] == scales


def test_launches_with_fewer_ranks_on_a_node_get_a_batch_and_a_re_run_of_their_own(load, tmp_path):
    config = with_sweep(load, "ranks = [1, 2, 12]\nnodes = [2]\nranks_per_node = 1")
    launches = launches_of(config)
    series = SeriesName(benchmark="gups", variant="shmem/rma", ranks=2, nodes=2, metric="rate")

    plans = Planner(config, Durations(tmp_path / "none"), "smoke").experiments(
        "compare", [], launches, 1
    )
    [again] = launches_for([series], launches, config)

    assert [[launch.ranks for launch in plan.launches] for plan in plans] == [[1, 2], [2], [12]]
    assert (again.ranks, again.nodes) == (2, 2)


@pytest.mark.parametrize(
    ("kind", "chosen", "programs"),
    [
        ("upcxx", "", ["rpc-upcxx-eager", "rpc-gasnet"]),
        ("upcxx", 'variants = ["upcxx/rpc"]', ["rpc-upcxx-eager"]),
        ("upcxx", 'variants = ["gasnet/am"]', ["rpc-gasnet"]),
        ("gasnet", "", ["rpc-gasnet"]),
    ],
)
def test_a_project_also_launches_the_variants_of_its_layers(load, kind, chosen, programs):
    suite = f'ranks = [2]\nfamilies = ["rpc"]\n{chosen}'
    launches = launches_of(load(CONFIG.replace("shmem", kind).replace("ranks = [1, 2, 2]", suite)))

    assert [(each.program, each.control) for each in launches] == [(p, False) for p in programs]
