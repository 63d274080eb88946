import shutil

import pytest

from pgaswatch.batch.suite import catalogue


def test_mode_files_stand_for_two_variants():
    assert catalogue.variants("rma", "upcxx") == ["upcxx/defer", "upcxx/eager"]
    programs = catalogue.programs("gups", "upcxx")
    assert {"upcxx/raw", "upcxx/rma-futures-eager"} < set(programs["gups-upcxx-eager"])
    assert {name.rpartition("-")[2] for name in programs["gups-upcxx-defer"]} == {"defer"}


def test_the_version_follows_the_sources_but_not_the_tests_or_the_folder(tmp_path, monkeypatch):
    version = catalogue.suite_version()
    copy = shutil.copytree(catalogue.suite_folder(), tmp_path / "copy")
    monkeypatch.setattr(catalogue, "suite_folder", lambda: copy)
    (copy / "tests/corrupt.cpp").write_text("")
    assert catalogue.suite_version() == version
    (copy / "families/gups/stream.hpp").write_text("")
    assert catalogue.suite_version() != version


@pytest.mark.parametrize(
    ("edited", "moved"),
    [
        ("families/gups/stream.hpp", {"gups"}),
        ("multigrid/solver.cpp", {"hpgmg", "minigmg"}),
        ("harness/main.cpp", {"harness"}),
    ],
)
def test_an_edit_changes_only_the_version_of_what_is_built_from_it(
    tmp_path, monkeypatch, edited, moved
):
    def versions():
        own = {family: catalogue.family_version(family) for family in catalogue.families()}
        return {"harness": catalogue.harness_version(), **own}

    before = versions()
    copy = shutil.copytree(catalogue.suite_folder(), tmp_path / "copy")
    monkeypatch.setattr(catalogue, "suite_folder", lambda: copy)
    (copy / edited).write_text("")

    assert {name for name, version in versions().items() if version != before[name]} == moved
