"""Well-typed expressions mean what a small reference says, as checked and as optimised."""

import json
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

import rulesdsl
from tests.generated.expressions import SETS, TYPES, Expressions, Failure
from tests.generated.world import PLAYERS, World


def attempt(work):
    try:
        return work()
    except Failure as failure:
        return ("error", failure.args[0])
    except rulesdsl.RulesetError as error:
        return ("error", error.diagnostics[0].code)


def check_one(rng):
    world = World(rng, rng.choice([1, 5, 5, 9, 70]))
    expressions, ruleset = Expressions(rng, world), world.ruleset() | {"formulas": {}}
    for _ in range(4):
        ruleset["formulas"] |= expressions.add_formula()
    type = rng.choice([*TYPES, "int", "bool"])
    term = expressions.term(type, {}, 4)
    ruleset["state"]["game"] = {"result": type}
    ruleset["rules"] = {"work_out": {"on": "turn", "do": f"game.result = {term.text}"}}
    rules = rulesdsl.load(text=json.dumps(ruleset))

    def read(turns, text):
        game = rulesdsl.Game(rules, PLAYERS, seed=0, start=world.position(), max_turns=turns)
        return frozenset(game.value(text)) if type in SETS else game.value(text)

    expected = attempt(lambda: term.value({}))
    assert attempt(lambda: read(0, term.text)) == expected, term.text
    assert attempt(lambda: read(1, "game.result")) == expected, term.text
    return expected[1] if isinstance(expected, tuple) else "value"


def test_expressions_evaluate_as_the_reference_says():
    seen = Counter()

    @settings(max_examples=300)
    @given(st.randoms(use_true_random=True))
    def check(rng):
        seen[check_one(rng)] += 1

    check()
    assert seen["value"] > 150
    assert {"none", "index-out-of-range", "division-by-zero"} <= set(seen)
