"""Corrections, undo and redo in any order leave a game that its save and a follower both give back."""

import json
from contextlib import suppress
from random import Random

import pytest

from rulesdsl import IllegalMove, loading
from rulesdsl.table import banker, chance_moves, saves
from rulesdsl.table.save_file import SaveFile
from rulesdsl.table.saves import Setup
from rulesdsl.table.seating import seats
from rulesdsl.table.table import Table


def any_change(table, random):
    entry = random.choice(banker.catalogue(table))
    field = random.choice(entry["fields"])
    ids = [row["id"] for row in field["rows"]]
    values = {
        "int": lambda: random.choice([0, 1, 2, 700]),
        "bool": lambda: random.random() < 0.5,
        "row": lambda: random.choice(ids + [None] * field["none"]),
        "set": lambda: random.sample(ids, 1),
        "list": lambda: random.sample(ids, len(ids)),
    }
    change = {"owner": entry["owner"], "target": random.choice(entry["targets"])["id"], "field": field["id"]}
    return (
        change | {"value": values[field["kind"]]()} | ({"by": random.choice(field["by"])["id"]} if field["by"] else {})
    )


def position(session):
    return session.s[: session.naming.program.state_size], session.turns, type(session.pending)


@pytest.mark.parametrize("name", ["official", "stock_street", "snakes_and_ladders"])
@pytest.mark.parametrize("manual", [False, True])
def test_the_save_and_a_follower_give_the_same_game(tmp_path, monkeypatch, name, manual):
    compiled, random = loading.load(loading.Recipe(name)).compiled, Random(5)
    monkeypatch.setattr(chance_moves, "SystemRandom", lambda: random)
    setup = Setup(compiled.stack, seats(compiled, ("Ann", "Bob"), (), 3), 1, manual_dice=manual, manual_cards=manual)
    table, follower = Table(compiled, setup, on_request=manual), saves.new_session(compiled, setup)
    table.save_in(SaveFile(str(tmp_path / "game.json")))
    table.start()
    follower.start(until=0)
    made = 0
    for _ in range(120):
        if not (waiting := table.play_on()):
            break
        follower.follow(table.session)
        before, way = position(table.session), random.random()
        assert position(follower) == before
        if way < 0.25:
            with suppress(IllegalMove):
                made += bool(banker.correct(table, [any_change(table, random)]))
        elif way < 0.35:
            if banker.undo(table, random.choice([1, 2, "turn"])) and random.random() < 0.7:
                assert banker.redo(table) and position(table.session) == before
        else:
            table.submit(waiting.pending.player, table.hint(waiting.pending.player))
    table.play_on()
    table.close()
    assert made > 3 and json.dumps(banker.catalogue(table))
    assert position(saves.restore(compiled, saves.read(tmp_path / "game.json"))) == position(table.session)


@pytest.mark.parametrize(
    "change", [None, {}, {"target": "Ann", "field": "cash"}, {"target": ["Ann"], "field": "cash", "value": {}}]
)
def test_a_malformed_change_is_a_value_error(change):
    compiled = loading.load(loading.Recipe("official")).compiled
    table = Table(compiled, Setup(compiled.stack, seats(compiled, ("Ann",), (), 2), 1))
    table.start()
    with pytest.raises(ValueError, match=r"has a `target`|to correct|is not a number"):
        banker.correct(table, [change])
