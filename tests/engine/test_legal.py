"""The legal moves of a small game, which can be counted by hand."""

from random import Random

import pytest

from rulesdsl import Game, load
from rulesdsl.engine.moves import arguments_of
from rulesdsl.table.game import session_of

RULES = """
players: 2
board: [a, b, c]
decisions: {choosing: {default: rest}}
actions:
  rest: {during: choosing}
  mark:
    during: choosing
    args: {site: squares, times: 1 .. 3}
    require:
      not_b: {holds: site != b, about: "{site} cannot be marked {times} times."}
      odd: times % 2 == 1
  never: {during: choosing, args: {amount: 1 .. 1000000}, require: {none_fits: amount < 0}}
rules: {go: {on: turn, do: ask player choosing}}
"""
REST, MARK, NEVER = range(3)
MARKS = [[0, 1], [0, 3], [2, 1], [2, 3]]


@pytest.fixture(scope="module")
def rules():
    return load(text=RULES)


@pytest.fixture
def session(rules):
    return session_of(Game(rules, seed=1, max_turns=5))


def test_a_listing_has_every_legal_move_or_says_that_it_may_not(session):
    listing = session.legal.listing(MARK, most=10)
    assert [arguments_of(session.naming.program, each) for each in listing.found] == MARKS and listing.whole
    assert not session.legal.listing(MARK, [1]).possible and session.legal.listing(REST).only
    assert session.legal.listing(NEVER) == ([], False)


def test_a_half_made_move_is_refused_as_soon_as_it_can_be(session):
    assert session.legal.early_refusal(MARK, [1]).name == "not_b"
    assert session.legal.early_refusal(MARK, [1], worded=True) is None
    assert session.legal.early_refusal(MARK, [0]) is None


def test_samples_reach_every_legal_move_and_no_other(session):
    random, before = Random(1), session.s[:-1]
    samples = filter(None, (session.legal.sample(random) for _ in range(300)))
    moves = {(each[0], *arguments_of(session.naming.program, each)) for each in samples}
    assert moves == {(REST,), *((MARK, *args) for args in MARKS)} and session.s[:-1] == before


def test_bots_play_a_turn_at_a_time_up_to_the_cap(session):
    assert list(session.bot_turns()) == [1, 2, 3, 4, 5] and session.max_turns == 5 and not session.next_turn()


def test_a_trial_leaves_the_game_as_it_is_and_holds_only_the_open_turn(session):
    for _ in range(3):
        session.apply(session.default())
    with session.trial() as twin:
        twin.apply(twin.default())
        assert (len(twin.inputs), twin.turns, twin.capped) == (1, 4, True)
    assert (len(session.inputs), session.turns, session.question.player) == (3, 4, 1)
