"""`monorules test`, against each thing that the language says of scenarios."""

import json

import pytest

from rulesdsl.verify.scenarios import run_scenario
from rulesdsl.verify.suite import account
from tests.support import invoke, load_text

RULES = """
players: 2 .. 4
params: {wage: 10}
resources: {coins: {supply: 100}}
board: [a, b, c, d]
decks:
  luck:
    cards: {one: {do: game.drawn = card}, two: {do: game.drawn = card}, three: {do: game.drawn = card}}
  other: {cards: [stray]}
state:
  game: {drawn: card, picked: square, opening: int, owed: int}
  player: {at: {type: square, initial: a}, early: bool}
events:
  walks(player, int steps): "{player} walks {steps}."
  ready: All are ready.
rules:
  prepare:
    on: setup
    do:
      - game.opening = sum(roll(1, 6))
      - ask p watcher for p in players
      - seat(p for p in players by if p == current then 1 else 0)
      - shuffle luck
      - ready()
  throw: {on: turn, do: "walks(player, sum(roll(1, 6)))"}
  walk: {on: walks, do: [player.at = player.at + steps, ask player shop]}
  lucky: {on: walks, when: steps == 4, do: draw player from luck}
  choosy: {on: walks, when: steps == 5, do: "game.picked = pick(set(d, b))"}
  ending: {on: walks, when: steps == 6, do: win player}
decisions:
  watcher: {default: dawdle}
  shop: {default: leave}
actions:
  dawdle: {during: watcher}
  rush: {during: watcher, do: player.early = true}
  leave: {during: shop}
  work:
    during: shop
    again: true
    args: {hours: 1 .. 3}
    require:
      open: {holds: player.at != c, about: "{player.at} is shut."}
    do: transfer wage * hours coins from bank to player
tactics: {shop: {toil: work(1) if player.coins == 0}}
invariants:
  nothing_owed: {holds: game.owed == 0}
"""
BORROWS = "rules: {borrow: {on: walks, when: steps == 3, do: [game.owed = 1, 'game.opening = sum(roll(1, 6))'%s]}}"


def failure(body):
    """What the scenario's failure says; empty if it passes."""
    return "\n".join(account(run_scenario(load_text(f"{RULES}scenarios: {{it: {{{body}}}}}"), "it")))


PASSING = {
    "three players by default": "expect: 'everyone == set(ann, bob, cy)'",
    "named players": "players: [太郎, jo], expect: [count(players) == 2, current == 太郎]",
    "params": "params: {wage: 7}, steps: [roll 1, ann work(2)], expect: ann.coins == 14",
    "setup ignores seat and takes defaults": "expect: [current == ann, not ann.early, game.opening > 0]",
    "setup ignores shuffle, and a draw is the top card": "steps: roll 4, expect: game.drawn == one",
    "steps wait for the end of setup": "steps: roll 2, expect: ann.at == c",
    "scripted setup, seat included": (
        "setup: scripted, steps: [roll 5, bob rush], expect: [game.opening == 5, bob.early, current == bob]"
    ),
    "given runs after setup": "given: game.opening = 9, expect: game.opening == 9",
    "given may end the game": "given: win bob, expect: winners == set(bob)",
    "a drawn card goes under": "steps: [roll 4, roll 4], expect: game.drawn == two",
    "a draw step": "steps: [roll 4, draw three], expect: game.drawn == three",
    "a pick is the first member": "steps: roll 5, expect: game.picked == b",
    "a pick step": "steps: [roll 5, pick d], expect: game.picked == d",
    "a move waits for its player": "steps: [roll 1, roll 1, bob work(3)], expect: [ann.coins == 0, bob.coins == 30]",
    "defaults and not tactics": "steps: roll 1, expect: ann.coins == 0",
    "a range left out is its low end": "steps: [roll 1, ann work], expect: ann.coins == 10",
    "refused by a requirement": "steps: [roll 2, ann cannot work(1) because open]",
    "the argument is tested first": "steps: [roll 2, ann cannot work(4) because hours]",
    "not on offer": "steps: [roll 1, ann cannot rush because not_now]",
    "expect between moves": "steps: [roll 1, ann work(1), expect ann.coins == 10, ann work(1), expect ann.coins == 20]",
    "play stops at the end": "steps: roll 6, expect: [winners == set(ann), current == ann]",
    "start replaces setup": (
        "start: {seats: [cy, bob, ann], current: bob, out: [cy], turn_number: 7, round_number: 3,"
        " decks: {luck: [three]},"
        " state: {player: {bob: {at: d, coins: 30}}}}, steps: roll 4, expect: [game.opening == 0, game.drawn == three,"
        " bob.at == d, bank.coins == 70, current == ann, turn_number == 8, round_number == 3, cy not in players]"
    ),
    "given follows start": "start: {current: cy}, given: cy.at = b, steps: roll 1, expect: cy.at == c",
}
FAILING = {
    "both values": ("steps: roll 1, expect: ann.at == bob.at", ["`ann.at` is b", "`bob.at` is a", "ann walks 1."]),
    "every false expectation": (
        "expect: [ann.coins == 1, ann.at == a, bob.coins > 2]",
        ["`ann.coins` is 0", "`bob.coins` is 0"],
    ),
    "too many dice": ("steps: roll 1 2, expect: true", ["does not fit the throw, which is 1 die of 6 sides"]),
    "too high a die": ("steps: roll 7, expect: true", ["does not fit the throw"]),
    "a card of another deck": ("steps: [roll 4, draw stray], expect: true", ["this draw is from set(one, two, three)"]),
    "a pick from outside": ("steps: [roll 5, pick a], expect: true", ["this pick is from set(b, d)"]),
    "an illegal move": ("steps: [roll 2, ann work(1)], expect: true", ["refused because of `open`", "c is shut."]),
    "a legal cannot": ("steps: [roll 1, ann cannot work(1) because open]", ["this move is allowed"]),
    "another reason": ("steps: [roll 2, ann cannot work(9) because open]", ["because of `hours`", "`1 .. 3`"]),
    "on offer after all": ("steps: [roll 1, ann cannot work because not_now]", ["`work` is on offer at `shop`"]),
    "only the first step is looked at": ("steps: [bob work(1), roll 1], expect: true", ["bob was not offered `work`"]),
    "steps after the end": ("steps: [roll 6, roll 1], expect: true", ["never used: the game ended first"]),
    "a wait that never holds": ("steps: [roll 1, expect ann.coins == 5]", ["never held", "`ann.coins` is 0"]),
    "nothing asserted": ("steps: [roll 1, ann work(1)]", ["asserts nothing"]),
    "given breaks an invariant": (
        "given: game.owed = 1, expect: true",
        ["`nothing_owed`", "the position that the scenario gives"],
    ),
    "start breaks an invariant": ("start: {state: {game: {owed: 1}}}, expect: true", ["`nothing_owed`"]),
    "start names nothing": ("start: {state: {player: {ann: {ta: b}}}}, expect: true", ["there is no `ta` here"]),
    "an error in play names the step": (
        "params: {wage: 60}, steps: [roll 1, ann work(2)], expect: true",
        ["cannot take 120 coins from the bank", "after the step `ann work(2)`", "ann walks 1."],
    ),
    "an error in an expectation": ("expect: game.drawn.deck == luck", ["`game.drawn` is `none`"]),
}


@pytest.mark.parametrize("name", PASSING)
def test_passes(name):
    assert failure(PASSING[name]) == ""


@pytest.mark.parametrize("name", FAILING)
def test_fails_and_says_why(name):
    body, parts = FAILING[name]
    said = failure(body)
    assert [part for part in parts if part not in said] == [], said


def test_the_log_has_setup_only_if_the_steps_cover_it():
    assert "All are ready." not in failure("steps: roll 1, expect: false")
    assert "All are ready." in failure("setup: scripted, steps: roll 1, expect: false")


@pytest.fixture
def tested(write):
    write(RULES, "base.yaml", "[]")
    return lambda layer, body, *more: invoke(
        "test", write(f"{layer}\nscenarios: {{it: {{{body}}}}}", extends="base"), *more
    )


def test_play_stops_after_fifty_turns(tested):
    assert tested("remove: rules.throw", "expect: turn_number == 51").exit_code == 0


def test_a_stop_halfway_through_a_rule_is_no_breach_unless_the_rule_leaves_one(tested):
    assert tested(BORROWS % ", game.owed = 0", "steps: roll 3, expect: game.owed == 1").exit_code == 0
    assert "`nothing_owed` does not hold" in tested(BORROWS % "", "steps: roll 3, expect: game.owed == 1").stdout


def test_a_later_shuffle_is_the_same_every_time(tested):
    said = {tested("", "given: shuffle luck, steps: roll 4, expect: game.drawn == none").stdout for _ in range(3)}
    assert len(said) == 1 and "`game.drawn` is" in said.pop()


def test_with_adds_layers_to_one_scenario(write, tested):
    write("params: {wage: 1}", "mean.yaml", "base")
    assert tested("", "with: mean, steps: [roll 1, ann work(2)], expect: ann.coins == 2").exit_code == 0


def test_scenarios_are_not_inherited(write, tested):
    assert tested("", "expect: false").exit_code == 1
    result = invoke("test", write("name: Child", "child.yaml", "mine"))
    assert result.exit_code == 0 and "no scenarios" in result.stdout


def test_coverage_lists_what_no_scenario_exercised(tested):
    body = "steps: [roll 4, draw two, roll 2, bob cannot work because open]"
    found = json.loads(tested("", body, "--coverage", "--format", "json").stdout)["uncovered"]
    assert {(each["kind"], each["name"]) for each in found} == {
        *(("rule", name) for name in ("choosy", "ending")),
        *(("action", name) for name in ("rush", "work")),
        *(("card", name) for name in ("one", "three", "stray")),
    }
    assert "  requirement work.open  base.yaml:" in tested("", "expect: true", "--coverage").stdout


def test_json_counts_over_all_files_and_one_that_does_not_load_is_a_failure(write, tested):
    broken = write("rules: {r: {on: nothing}}", "broken.yaml")
    result = tested("", "expect: true", broken, "--format", "json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["passed"], found["failed"]) == (1, 1, 1)
    assert found["scenarios"][0] == {"name": "it", "file": "mine.yaml", "ok": True, "message": ""}
    assert "unknown-name" in found["scenarios"][1]["message"]
