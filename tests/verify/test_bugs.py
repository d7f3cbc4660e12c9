"""Each house rule of the benchmark has the bug that its first line names, as its scenario shows."""

import pytest

from benchmarks.validation import BUGS, HALVES, code_of
from rulesdsl.loading import Recipe, load
from rulesdsl.verify.scenarios import run_scenario


@pytest.mark.parametrize("bug", sorted(BUGS.glob("*/*.yaml")), ids=lambda path: path.stem)
def test_its_scenario_meets_the_bug_in_a_position_that_the_invariants_allow(bug):
    (failure,) = run_scenario(load(Recipe(str(bug))), "the bug is real").failures
    assert (failure.code, failure.file) == (code_of(bug), str(bug)), str(failure)
    assert "in the position that the scenario gives" not in str(failure)


def test_there_are_forty_in_two_halves():
    first, second = (len(list((BUGS / half).glob("*.yaml"))) for half in HALVES)
    assert first == second >= 20
