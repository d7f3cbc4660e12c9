"""`rulesdsl.testing` passes sound rulesets, and fails on a mistake in the rules or in the engine."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

import rulesdsl
from rulesdsl import testing
from rulesdsl.table.game import compiled_of, session_of


def explore(ruleset, **more):
    machine = type("Machine", (testing.GameMachine,), {"ruleset": ruleset, **more})
    effort = settings(max_examples=10, stateful_step_count=10, phases=[Phase.generate], report_multiple_bugs=False)
    run_state_machine_as_test(machine, settings=effort)


def test_the_public_names():
    assert testing.__all__ == ["GameMachine", "legal_moves", "moves"]


@pytest.mark.parametrize("name", ["snakes_and_ladders", "stock_street"])
def test_other_games_pass(name):
    explore(rulesdsl.load(name))


def test_a_broken_invariant_fails(write):
    ruleset = rulesdsl.load(write("invariants: {poor: {holds: all(p.coins < 3 for p in players)}}"))
    with pytest.raises(rulesdsl.RulesetError, match="`poor` does not hold"):
        explore(ruleset)


@pytest.mark.parametrize(("field", "complaint"), [("cash", "cash come to 1, not 0"), ("order", "lost or doubled")])
def test_a_slip_of_the_engine_fails(field, complaint):
    ruleset = rulesdsl.load("official")
    program = compiled_of(ruleset).program
    slot = (program.piles.order if field == "order" else next(f for f in program.fields if f.name == field)).start

    def play(self, move):
        session_of(self.game).s[slot] += 1
        self.check()

    with pytest.raises(AssertionError, match=complaint):
        explore(ruleset, play=play)


def test_legal_moves_are_legal_and_varied():
    ruleset, seen = rulesdsl.load("official"), set()
    start = {
        "state": {
            "player": {"Ann": {"cash": 500, "at": "jail", "jailed": True}},
            "square": {"baltic": {"owner": "Ann"}},
        }
    }
    game = rulesdsl.Game(ruleset, 2, seed=1, start=start)

    @given(st.data())
    def check(data):
        move = data.draw(testing.legal_moves(game))
        assert game.refusal(move) is None
        seen.add(move.action)

    check()
    assert seen == {"pay_bail", "try_for_doubles", "mortgage"}
