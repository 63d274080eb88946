"""Reading profiles, and finding the functions that a diff changed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pgaswatch.batch.profiles.callgrind import read_callgrind
from pgaswatch.batch.profiles.changed_code import ChangedCode, change_in, changed_code
from pgaswatch.batch.profiles.difference import difference
from pgaswatch.batch.profiles.names import short_name, without_suffix
from pgaswatch.batch.profiles.perf import read_perf_script
from pgaswatch.batch.profiles.recording import choose_profiler
from pgaswatch.batch.profiles.stacks import TIMED_REGION, BuildProfile, Frame
from pgaswatch.documents.profiles import MAX_STACKS, describe_leading
from pgaswatch.errors import PgaswatchError
from pgaswatch.system import programs

SOURCE = """namespace runtime {
  int before() { return 1; }

  template <class T>
  void Window::put(T value) {
    check(value);
    store(value);
  }

  int after() { return 2; }
}
"""


def callgrind_text(own_costs):
    """For a tree that is given as the own cost of each path of function names."""
    paths = {(TIMED_REGION, *path[:depth]) for path in own_costs for depth in range(len(path) + 1)}
    lines = []
    for path in sorted(paths):
        context = "'".join(reversed(path))
        lines += [f"ob=/lib/{path[-1]}.so", f"fn={context}", f"0x10 {own_costs.get(path[1:], 0)}"]
        for callee in (other for other in sorted(paths) if other[:-1] == path):
            below = (cost for each, cost in own_costs.items() if each[: len(path)] == callee[1:])
            lines += [f"cob=/lib/{callee[-1]}.so", f"cfn={callee[-1]}'{context}"]
            lines += ["calls=1 0x10", f"0x20 {sum(below)}"]
    return "\n".join(lines)


def profile_of(stacks, profiler="valgrind"):
    return BuildProfile(profiler=profiler, stacks=list(stacks.items()))


paths = st.lists(st.sampled_from("abc"), min_size=1, max_size=4).map(tuple)


@given(st.dictionaries(paths, st.integers(1, 1000), min_size=1))
def test_callgrinds_stacks_have_the_costs_that_went_in(own_costs):
    stacks = read_callgrind(callgrind_text(own_costs))

    named = {tuple(at.symbol for at in stack): cost for stack, cost in stacks.items() if cost}
    assert named == pytest.approx(own_costs)


def test_perf_counts_only_samples_within_the_timed_work():
    frames = "\t 1f [unknown] (/lib/my lib (2).so)\n\t 2a put (/bin/p)\n"
    frames += f"\t 3b {TIMED_REGION} (/bin/p)\n\t 4c main (/bin/p)\n"
    text = "".join(f"  {moment:.9f}:  500000 \n{frames}\n" for moment in (0.5, 1.5, 2.5, 3.5, 9))

    [(stack, seconds)] = read_perf_script(text, [(1, 2), (3, 4)]).items()

    assert stack == (("/bin/p", 0x2A, "put"), ("/lib/my lib (2).so", 0x1F, ""))
    assert seconds == pytest.approx(0.001)


@pytest.mark.parametrize(
    ("demangled", "name"),
    [
        ("upcxx::detail::command<a<b>, c (*)(d)>::run<int>", "upcxx::detail::command::run"),
        ("(anonymous namespace)::Queue<int>::operator<<", "Queue::operator<<"),
        ("rpc(int) const::{lambda(future<>&)#2}::operator()", "rpc::lambda"),
        ("name[abi:cxx11]", "name"),
        (without_suffix("read_back.part.0.cold"), "read_back"),
    ],
)
def test_a_name_loses_what_differs_between_builds(demangled, name):
    assert short_name(demangled) == name


@pytest.mark.parametrize("hunk", ["@@ -5,0 +6 @@", "@@ -7,2 +6,0 @@"])
def test_a_function_is_changed_if_a_line_of_it_was_added_or_removed(hunk):
    changes = list(changed_code("src/window.hpp", SOURCE, hunk, is_new=True))

    def is_changed(*frame):
        return change_in([Frame(frame[0], True, *frame[1:])], changes) is not None

    assert is_changed("runtime::Window::put")
    assert is_changed("lambda in window.hpp", "/prefix/include/window.hpp", 7)
    assert not is_changed("runtime::after")
    assert not is_changed("runtime::after", "/prefix/include/window.hpp", 10)
    assert not is_changed("put", "/prefix/include/other.hpp", 7)


def test_another_librarys_work_is_charged_to_its_caller():
    put, copy = Frame("put", True), Frame("memcpy", False)
    stage = Frame("stage", True, "/source/put.c", 9)
    base = profile_of({(put,): 10, (put, copy): 5})
    head = profile_of({(put,): 12, (put, copy): 5, (put, stage): 1, (put, stage, copy): 30})

    profile = difference([base, head], [[], []], lambda path: path.removeprefix("/source/"))

    costs = [(cost.function, cost.base, cost.head, cost.place()) for cost in profile.functions]
    assert costs == [("stage", 0, 31, "put.c:9"), ("put", 15, 17, "")]
    assert [cost.function for cost in profile.leading()] == ["stage"]
    assert "the benchmark's loop;put;stage;memcpy 30000\n" in profile.folded("head")
    assert difference([head, base], [[], []], str).leading() == []


def test_a_function_that_did_not_change_names_its_caller_that_did():
    put, send = Frame("put", True, "/source/put.c", 5), Frame("send", True)
    sides = [profile_of({(put, send): cost}) for cost in (10, 20)]

    profile = difference(sides, [[], [ChangedCode("put.c", 1, 9, "put")]], str)

    assert describe_leading(profile.leading()).endswith("in send (called from the changed put)")


def test_a_wrapper_that_ended_in_a_tail_call_does_not_gain_what_it_calls():
    put, check, inner = Frame("put", True), Frame("check", True), Frame("inner_put", False)
    base = profile_of({(inner,): 50}, "perf")
    head = profile_of({(put, inner): 51, (put, check): 9}, "perf")

    profile = difference([base, head], [[], []], str)

    costs = [(cost.function, cost.base, cost.head) for cost in profile.functions]
    assert costs == [("check", 0, 9), ("put", 50, 51)]


@pytest.mark.parametrize("is_reverted", [False, True])
def test_a_function_has_no_cost_in_a_build_that_lacks_it(is_reverted):
    put, check = Frame("put", True), Frame("runtime::check", True)
    inner, quiet = Frame("inner_put", False), Frame("inner_quiet", False)
    # The second profile has missed the loop's own, rare call of `quiet`.
    builds = [
        profile_of({(inner,): 50, (quiet,): 1}, "perf"),
        profile_of({(put, inner): 51, (put, check, quiet): 9}, "perf"),
    ]
    edited = ChangedCode("put.c", 1, 9, "put")
    changes = [[edited], [edited, ChangedCode("put.c", 11, 19, "check")]]
    order = slice(None, None, -1 if is_reverted else 1)

    profile = difference(builds[order], changes[order], str)

    costs = {cost.function: (cost.base, cost.head)[order] for cost in profile.functions}
    assert (costs["runtime::check"], costs["put"]) == ((0, 9), (50, 51))


def test_a_large_profile_is_cut_to_its_limit_and_keeps_its_total():
    stacks = {
        tuple(Frame(f"f{number % modulus}", True) for modulus in (7, 101, 5000)): number + 1.0
        for number in range(5000)
    }

    profile = difference([profile_of(stacks)] * 2, [[], []], str)

    assert MAX_STACKS / 2 < len(profile.stacks) <= MAX_STACKS
    assert sum(stack.head for stack in profile.stacks) == pytest.approx(sum(stacks.values()))


def test_with_no_profiler_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "BUNDLED_TOOLS", tmp_path)

    with pytest.raises(PgaswatchError, match=r"install perf .* or Valgrind"):
        choose_profiler(tmp_path, {"PATH": str(tmp_path)}, counts=False)
