"""Deep or numerous loops are kept from LLVM's optimiser, and still play as the interpreter does."""

import json

import pytest

from rulesdsl.engine.batch import Job
from rulesdsl.loading import Recipe, load
from rulesdsl.native.games import listing
from rulesdsl.native.runner import native_runners
from tests.support import load_text


def counting(*do, **more):
    rules = {"count": {"on": "turn", "do": do}}
    metrics = {"n": {"on": "turn_ended", "add": "game.n"}}
    return load_text(json.dumps({"state": {"game": {"n": "int"}}, "rules": rules, "metrics": metrics, **more})).compiled


def heads(compiled, attribute):
    return sum(attribute in head.partition("\n")[0] for head, _ in listing(compiled.optimised).shape)


def counted(compiled):
    (native,) = native_runners([compiled])
    (total,) = native(Job(1, range(1), (0, 0), 1)).sums
    assert native.interpreted == 0
    return total


@pytest.mark.parametrize(
    ("do", "expected"),
    [
        (["game.n += 1 " + " ".join(f"for v{depth} in 1 .. 1" for depth in range(98))], 1),
        (["game.n += v for v in 1 .. 2"] * 200, 600),
    ],
)
def test_only_the_rule_with_the_loops_goes_unoptimised(do, expected):
    compiled = counting(*do)
    assert heads(compiled, "optnone") == 1
    assert counted(compiled) == expected


def test_loops_do_not_pile_up_through_inlining():
    def chain(length):
        formulas = {f"f{n}(int a)": f"sum(f{n - 1}(a + v) for v in 1 .. 1)" if n else "a" for n in range(length + 1)}
        return counting(f"game.n = f{length}(game.n)", formulas=formulas)

    long = chain(60)
    assert heads(long, "noinline") >= heads(chain(1), "noinline") + 2
    assert counted(long) == 60


def test_the_official_rules_and_their_bots_are_optimised_whole():
    assert heads(load(Recipe("official"), bots=["expert", "family"]).compiled, "optnone") == 0
