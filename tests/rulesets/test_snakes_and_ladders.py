"""Althoen, King and Schilling, "How long is a game of snakes and ladders?" (1993): 39.225 turns for one player."""

from statistics import mean, stdev

import pytest

from rulesdsl import loading
from rulesdsl.engine.batch import FINISHED, TURNS, Job, run_interpreted

PUBLISHED = 39.225


@pytest.fixture(scope="module")
def compiled():
    return loading.load(loading.Recipe("snakes_and_ladders")).compiled


def expected_turns(ends_on, sides):
    """The mean time to absorption from square 0, by value iteration on the chain."""
    last = len(ends_on) - 1
    turns = [0.0] * len(ends_on)
    for _ in range(500):
        for square in reversed(range(last)):
            after = [ends_on[square + pips] if square + pips <= last else square for pips in range(1, sides + 1)]
            turns[square] = 1 + sum(turns[each] for each in after) / sides
    return turns[0]


def test_the_board_gives_the_published_length(compiled):
    program = compiled.program
    squares = program.rows["square"]
    leads_to = program.tables[squares.columns["leads_to"].table]
    ends_on = [square if leads_to[square] < 0 else leads_to[square] for square in range(len(squares.ids))]
    assert len(ends_on) == 101
    assert expected_turns(ends_on, program.params["die_sides"][1]) == pytest.approx(PUBLISHED, abs=0.0005)


def test_played_games_are_as_long(compiled):
    games = 2000
    batch = run_interpreted(compiled.interpreter, Job(1, range(games), (0,), 10_000))
    turns = batch.records[TURNS :: batch.width]
    assert all(batch.records[FINISHED :: batch.width])
    assert abs(mean(turns) - PUBLISHED) < 4 * stdev(turns) / games**0.5
