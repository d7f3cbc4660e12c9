"""A failure is put down to its real cause."""

from pathlib import Path

from tests.support import invoke

CASES = Path(__file__).parent / "cases"
QUICK = "--games", 3, "--max-turns", 60


def notes(found):
    return "\n".join(note["text"] for note in found["notes"])


def test_no_default_shows_each_refusal_and_passes_over_a_harmless_formula(report):
    (found,), _ = report(CASES / "no_default_reason.yaml", "--games", 0)
    assert (found["code"], found["line"]) == ("no-default", 3)
    for refusal in (
        "`pay` is refused by `affordable`",
        "by `cannot_pay`",
        "(park_place)` is refused by `group_unbuilt`",
    ):
        assert refusal in notes(found)
    assert "the invariant `built_on_monopolies` would not hold" in notes(found) and "end `default`" not in found["hint"]


def test_a_turn_that_creeps_shows_its_moves_and_the_step(write, report):
    text = """
params: {step: 2}
state: {game: {high: int}}
actions:
  raise: {during: pause, again: true, args: {amount: game.high + 1 .. 9000000}, do: game.high = amount}
tactics: {pause: {outbid: raise(game.high + step)}}
"""
    (found,), _ = report(write(text), *QUICK)
    assert (found["code"], found["line"]) == ("limit", 6)
    assert "these moves repeat: ann raise(" in notes(found)
    assert found["hint"] == "the `amount` of `raise` changes by only 2 each time; make the steps larger, with `step`"


def test_a_turn_that_goes_round_shows_one_round(write, report):
    text = """
state: {game: {up: bool}}
actions:
  lift: {during: pause, again: true, require: {down: not game.up}, do: game.up = true}
  drop: {during: pause, again: true, require: {up: game.up}, do: game.up = false}
tactics: {pause: {a: lift, b: drop}}
"""
    (found,), _ = report(write(text), *QUICK)
    moves = notes(found).partition("these moves repeat: ")[2].splitlines()[0]
    assert sorted(moves.split(", ")) == ["...", "ann drop", "ann lift"]


def test_an_invariant_is_blamed_on_the_write_that_broke_it_and_not_on_the_last(write, report):
    text = """
state: {player: {fuel: int}}
invariants: {enough: {for: p in players, holds: p.fuel >= 0}}
rules:
  burn:
    on: turn_ended
    do:
      - current.fuel -= 1
      - current.fuel += 1
      - current.fuel -= 9
      - current.fuel += 2
      - p.fuel += 1 for p in players
"""
    assert [each["line"] for each in report(write(text), *QUICK)[0]] == [10]


def test_a_setting_is_not_annotated_as_a_file(write):
    name = write("params: {toll: 0}\nrules: {t: {on: walks, do: transfer 0 coins from player to bank}}")
    line = invoke("validate", name, "--static", "--set", "toll=many", "--format", "github").stdout.splitlines()[0]
    assert line.startswith("::error title=") and "::--set many: " in line
