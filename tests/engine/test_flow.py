"""How a game runs: the order of events and rules, suffixes, decks, seats, and players who go out."""

import json

import pytest

import rulesdsl
from rulesdsl.engine.chance import Chance, derive, mix


def notes(rules, turns=1, players=3, **sections):
    """The numbers that the rules fire `note` with, and the game."""
    ruleset = {
        "board": ["a", "b", "c"],
        "state": {"game": {"n": "int", "rest": "squares"}, "player": {"k": "int"}},
        "events": {"note(int n)": "", "owned(player)": "", "unowned(player who)": ""},
        "rules": rules,
    }
    for name, section in sections.items():
        ruleset[name] = ruleset.get(name, {}) | section
    log = []
    names = ["ann", "bob", "cy"][:players]
    game = rulesdsl.Game(rulesdsl.load(text=json.dumps(ruleset)), names, seed=1, max_turns=turns, log=log.append)
    while game.request:
        game.apply(game.suggest())
    return [entry.args["n"] for entry in log if entry.name == "note"], game


def on(event, *do, **more):
    return {"on": event, "do": list(do), **more}


def test_the_engines_events_come_in_order():
    events = ["setup", "turn", "turn_ended", "round_ended"]
    rules = {event: on(event, f"note({n}00 + turn_number * 10 + round_number)") for n, event in enumerate(events, 1)}
    assert notes(rules, turns=3, players=2)[0] == [111, 211, 311, 221, 321, 421, 232, 332]


def test_every_when_is_read_before_any_rule_runs():
    rules = {
        "first": on("turn", "game.n = 1", "note(1)"),
        "still": on("turn", "note(2)", when="game.n == 0"),
        "not_yet": on("turn", "note(3)", when="game.n == 1"),
        "earliest": on("turn", "note(4)", before="first"),
    }
    assert notes(rules)[0] == [4, 1, 2]


def test_the_last_stand_in_that_matches_runs_in_the_rules_place():
    rules = {
        "base": on("turn", "note(1)", when="turn_number < 5"),
        "later": on("turn", "note(0)"),
        "one": {"instead_of": "base", "when": "turn_number >= 2", "do": "note(2)"},
        "two": {"instead_of": "base", "when": "turn_number == 3", "do": "note(3)"},
        "deeper": {"instead_of": "one", "when": "turn_number >= 3", "do": "note(4)"},
    }
    assert notes(rules, turns=5)[0] == [1, 0, 2, 0, 3, 0, 4, 0, 0]


@pytest.mark.parametrize(
    ("do", "expected"),
    [
        (["note(x * 10 + y) for x in 1 .. 2 for y in x .. 2"], [11, 12, 22]),
        (["note(x) for x in 1 .. 4 by x % 2, -x"], [4, 2, 3, 1]),
        (["note(x) for x in 1 .. 4 by x % 2"], [2, 4, 1, 3]),
        ([{"for": "x in 1 .. 3 if game.n < 2", "do": ["game.n += 1", "note(x)"]}], [1, 2]),
        ([{"for": "x in 1 .. 3 if game.n < 2 by x", "do": ["game.n += 1", "note(x)"]}], [1, 2, 3]),
        (["game.rest = squares", {"for": "s in game.rest", "do": ["game.rest = set()", "note(1)"]}], [1, 1, 1]),
        (["game.n += x for x in 2 .. 3 while game.n < 2 * x", "note(game.n)"], [7]),
        (["let x = 1", {"if": "true", "do": ["let x = 2", "x += 1", "note(x)"]}, "note(x)"], [3, 1]),
    ],
)
def test_suffixes_and_blocks(do, expected):
    assert notes({"play": on("turn", *do)})[0] == expected


def test_a_players_event_stops_once_they_are_out():
    rules = {
        "play": on("turn_ended", "owned(current)", "owned(current)", "note(9)"),
        "mine": on("owned", "note(1)", "unowned(player)", "note(8)"),
        "mine_too": on("owned", "note(7)"),
        "out": on("unowned", "eliminate who", "eliminate who", "note(3)"),
        "told": on("eliminated", "note(2) if loser == current and loser not in players"),
    }
    assert notes(rules)[0] == [1, 2, 3, 9]


def test_a_win_ends_the_game_at_once_and_so_does_the_last_player_going_out():
    told, game = notes({"play": on("turn", "win players - set(player) if turn_number == 2", "note(1)")}, turns=9)
    assert (told, game.winners, game.turns, game.finished) == ([1], ("ann", "cy"), 2, True)
    told, game = notes(
        {"play": on("turn", "eliminate player"), "told": on("eliminated", "note(count(players))")}, turns=9
    )
    assert (told, game.winners, game.turns, game.finished) == ([2, 1, 0], (), 3, True)


def test_players_run_in_turn_order_from_the_current_one():
    rules = {
        "number": on("setup", {"for": "p in players", "do": ["game.n += 1", "p.k = game.n"]}),
        "sit": on("setup", "seat(p for p in players by -p.k)", "note(current.k)"),
        "play": on("turn", "note(p.k) for p in players"),
    }
    assert notes(rules, turns=2)[0] == [3, 3, 2, 1, 2, 1, 3]


def test_per_fields_go_back_to_their_initial_value():
    fields = {"t": {"type": "int", "initial": 5, "per": "turn"}, "r": {"type": "int", "per": "round"}}
    rules = {"play": on("turn", "game.t += 1", "game.r += 1"), "end": on("turn_ended", "note(game.t * 10 + game.r)")}
    assert notes(rules, turns=3, players=2, state={"game": fields})[0] == [61, 62, 61]


def test_a_held_card_stays_out_and_comes_back_at_the_bottom():
    cards = {"x": {"do": ["note(1)", "card.holder = player"]}, "y": {"do": "note(2)"}, "z": {"do": "note(3)"}}
    do = ["draw player from pile for n in 1 .. 4", "x.holder = none", "draw player from pile for n in 1 .. 3"]
    assert notes({"play": on("turn", *do)}, decks={"pile": {"cards": cards}})[0] == [1, 2, 3, 2, 3, 2, 1]


def test_a_bot_takes_its_first_legal_candidate_and_rules_on_the_action_follow_it():
    sections = {
        "decisions": {"go(int most)": {"default": "stop"}},
        "actions": {
            "stop": {"during": "go", "do": "note(0)"},
            "take": {
                "during": "go",
                "again": True,
                "args": {"x": "1 .. most"},
                "require": {"lower": "game.n == 0 or x < game.n - 1"},
                "do": ["game.n = x", "note(x)"],
            },
        },
        "tactics": {"go": {"greedy": "take(x) for x in 1 .. 9 by -x"}},
    }
    rules = {"play": on("turn", "ask player go(4)"), "echo": on("take", "note(x * 10)", when="game.n == x")}
    assert notes(rules, **sections)[0] == [4, 40, 2, 20, 0]


def test_an_invariant_may_be_broken_between_decisions():
    rules = {"play": on("turn", "game.n = 1", "note(1)", "game.n = 0")}
    assert notes(rules, invariants={"zero": "game.n == 0"})[0] == [1]


def test_an_error_shows_its_values_and_what_led_to_it():
    rules = {"play": on("turn", "owned(player)"), "share": on("owned", "note(each(player.k))")}
    with pytest.raises(rulesdsl.RulesetError) as error:
        notes(rules, formulas={"each(int heads)": "sum(60 / heads for p in players)"})
    (found,) = error.value.diagnostics
    assert (found.code, found.span.text) == ("division-by-zero", "60 / heads")
    assert [note.text for note in found.notes] == [
        "in formula each(heads = 0)",
        "in rule share",
        "in event owned(player = ann)",
        "in rule play",
        "in event turn(player = ann)",
    ]


def test_the_generator_is_splitmix64():
    # The first outputs of the reference implementation for the seed 1234567.
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [mix((1234567 + n * 0x9E3779B97F4A7C15) % 2**64) for n in (1, 2, 3)] == expected


def test_every_order_of_a_shuffle_is_as_likely():
    counts = {}
    for game in range(6000):
        chance = Chance(derive(1, game))
        chance.start_turn(0)
        order = tuple(chance.shuffle([0, 1, 2]))
        counts[order] = counts.get(order, 0) + 1
    # Four standard deviations of a count with a chance of one in six.
    assert len(counts) == 6
    assert all(abs(count - 1000) < 4 * (6000 * 5 / 36) ** 0.5 for count in counts.values())
