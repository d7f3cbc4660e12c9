"""The look-ahead on small games whose best move can be worked out, and what it must not know."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from rulesdsl import loading
from rulesdsl.engine import batch
from rulesdsl.engine.batch import GameFailed, Job, run_interpreted
from rulesdsl.engine.inputs import Input
from rulesdsl.engine.moves import arguments_of
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.session import Session
from rulesdsl.native.hooked_runner import HookedRunner
from rulesdsl.search.runners import runners
from rulesdsl.search.searcher import Searcher
from tests.support import load_text

# Calling the right side wins, and the wrong one loses. The bot passes, which loses too.
GUESS = """
params: {mode: 0}
board: {heads: {}, tails: {}}
decks: {coins: {cards: {head: {do: game.side = heads}, tail: {do: game.side = tails}}}}
state:
  game: {side: square, called: square}
  player: {coin: {type: square, secret: true}}
rules:
  deal: {on: setup, do: [shuffle coins, p.coin = pick(squares) for p in players if mode == 2 or mode == 5]}
  play:
    on: turn
    do:
      - let rival = first(players - set(player))
      - let hidden = if mode == 3 or mode == 6 then pick(squares) else heads
      - rival.coin = hidden if mode == 3
      - player.coin = hidden if mode == 6
      - ask rival hiding if mode == 4
      - ask player calling
      - game.side = (if roll(1, 2)[0] == 1 then heads else tails) if mode == 0
      - draw player from coins if mode == 1
      - game.side = rival.coin if mode == 2 or mode == 4
      - game.side = hidden if mode == 3
      - game.side = player.coin if mode >= 5
      - win player if game.called == game.side
      - win rival
decisions: {calling: {default: pass}, hiding: {default: keep}}
actions:
  pass: {during: calling}
  call: {during: calling, args: {side: squares}, do: game.called = side}
  hide: {during: hiding, secret: true, log: "{player} hides it.", args: {side: squares}, do: player.coin = side}
  keep: {during: hiding, log: "{player} hides it.", do: player.coin = heads}
"""
DICE, CARDS, DEALT_EARLIER, DEALT_NOW, SEALED, OWN_EARLIER, OWN_NOW = range(7)

# The rival sells the prize from 617 on. It is worth 700, and whoever has more in the end wins.
BARGAIN = """
state: {player: {worth: {type: int, initial: 1000}}}
rules:
  play:
    on: turn
    do:
      - ask player dealing
      - win first(p for p in players - set(player)) if player.worth + roll(1, 100)[0] <= 1100
      - win player
decisions: {dealing: {default: pass}, "offered(player buyer, int price)": {default: refuse}}
actions:
  pass: {during: dealing}
  offer: {during: dealing, args: {price: 0 .. 1000}, do: "ask first(players - set(player)) offered(player, price)"}
  refuse: {during: offered}
  accept: {during: offered, do: buyer.worth += 700 - price}
tactics: {offered: {enough: accept if price >= 617}}
"""

# Nobody ever wins. `step` can be taken again and again.
ENDLESS = """
params: {trap: -1}
state: {player: {score: int}}
rules: {play: {on: turn, do: [ask player moving, "player.score += roll(1, 2)[0] + 0 / (turn_number - trap)"]}}
decisions: {moving: {default: rest}}
actions:
  rest: {during: moving}
  slip: {during: moving, do: player.score -= 40}
  step: {during: moving, again: true, do: player.score += 40}
view: {rank: player.score}
"""


@cache
def searcher(text, effort=96, **params):
    compiled = load_text(text, **params).compiled
    return compiled, Searcher(compiled, effort)


def begun(compiled, seed=0, inputs=()):
    session = Session(Naming(compiled.interpreter, ("a", "b")), compiled.interpreter.store.opening((0, 0)), seed, 50)
    session.start(inputs)
    return session


def named(compiled, answer):
    return compiled.program.actions[answer[0]].name, *arguments_of(compiled.program, answer)


def calls_and_truths(mode):
    """Over several seeds: what the searching player calls, and the side that then turns out to be right."""
    compiled, search = searcher(GUESS, mode=mode)
    side, found = next(field for field in compiled.program.fields if field.name == "side"), []
    for seed in range(12):
        session = begun(compiled, seed)
        if mode == SEALED:
            session.apply(session.move(*[(2, [0]), (2, [1]), (3, [])][seed % 3]))
        answer = search.choose(session)
        session.apply(answer)
        found.append((named(compiled, answer), session.s[side.start]))
    assert {truth for _, truth in found} == {0, 1}
    return found


@pytest.mark.parametrize("mode", [DICE, CARDS, DEALT_EARLIER, DEALT_NOW, SEALED])
def test_its_move_is_the_same_whatever_it_cannot_know(mode):
    assert len({call for call, _ in calls_and_truths(mode)}) == 1


@pytest.mark.parametrize("mode", [OWN_EARLIER, OWN_NOW])
def test_it_uses_its_own_secret(mode):
    assert all(call == ("call", truth) for call, truth in calls_and_truths(mode))


@pytest.mark.parametrize("mode", [DICE, CARDS, DEALT_NOW])
def test_it_takes_an_even_chance_that_no_tactic_names_over_a_sure_loss(mode):
    assert calls_and_truths(mode)[0][0][0] == "call"


def test_it_offers_the_least_that_the_rivals_bot_accepts():
    compiled, search = searcher(BARGAIN)
    assert named(compiled, search.choose(begun(compiled))) == ("offer", 617)


def test_where_no_game_ends_it_goes_by_rank_and_its_turn_still_ends():
    compiled, search = searcher(ENDLESS)
    session = begun(compiled)
    session.finish_turn(search.choose)
    moves = [compiled.program.actions[each.values[0]].name for each in session.inputs if each.kind == "move"]
    assert moves[0] == "step" and moves[-1] == "rest"
    assert "slip" not in moves and len(moves) <= 13


@pytest.mark.parametrize("effort", [1, 2, 7, 96, 500])
def test_a_decision_takes_about_the_effort_and_at_most_four_times_that(effort, monkeypatch):
    compiled, search = searcher(GUESS, effort, mode=DICE)
    rollouts, run = [], HookedRunner.run

    def counted(self, seed, trials, **options):
        rollouts.extend(trials if options.get("ranks") else ())
        return run(self, seed, trials, **options)

    monkeypatch.setattr(HookedRunner, "run", counted)
    search.choose(begun(compiled))
    assert effort // 2 <= len(rollouts) <= max(2, effort) + 3 * effort


def test_choosing_leaves_the_game_as_it_was_and_a_new_seed_changes_nothing():
    compiled, search = searcher(GUESS, mode=CARDS)
    session = begun(compiled)
    before = session.snapshot()
    assert search.choose(session.clone(seed=5)) == search.choose(session)
    assert session.snapshot() == before


def test_with_nobody_searching_the_games_are_the_plain_ones():
    compiled, _ = searcher(ENDLESS)
    (runner,) = runners([compiled], searching=True)
    for position in (None, begun(compiled, inputs=[Input("move", (2,))]).snapshot()):
        job = Job(3, range(2, 6), (0, 0), 9, position=position)
        assert runner(job) == run_interpreted(compiled.interpreter, job)


def test_an_error_in_the_game_is_reported_though_the_rollouts_met_it_first():
    compiled, _ = searcher(ENDLESS, trap=4)
    with pytest.raises(GameFailed) as failure:
        runners([compiled], searching=True)[0](Job(3, range(1), (0, 0), 9, searching=frozenset([0])))
    assert "zero" in failure.value.diagnostic.message


def test_one_seed_gives_one_result_in_any_batches_on_any_threads():
    compiled = loading.load(loading.Recipe("stock_street")).compiled
    (runner,) = runners([compiled], searching=True)
    jobs = [
        Job(1, numbers, (0, 0, 0), 60, searching=frozenset([1]), effort=96)
        for numbers in (range(2), range(1), range(1, 2))
    ]
    with ThreadPoolExecutor(3) as pool:
        whole, first, second = (each.records for each in pool.map(runner, jobs))
    assert whole == first + second
    plain = run_interpreted(compiled.interpreter, jobs[0]).records
    assert whole[batch.FIRST_METRIC :] != plain[batch.FIRST_METRIC :]
