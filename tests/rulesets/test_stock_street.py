import pytest

from rulesdsl import loading
from rulesdsl.engine.batch import FINISHED, WINNERS, Job, run_interpreted

INVESTOR, LANDLORD, SPECULATOR = range(3)


@pytest.fixture(scope="module")
def compiled():
    return loading.load(loading.Recipe("stock_street")).compiled


def play(compiled, bots, games):
    batch = run_interpreted(compiled.interpreter, Job(1, range(games), bots, 1000))
    return batch.records[FINISHED :: batch.width], batch.records[WINNERS :: batch.width]


@pytest.mark.parametrize("players", range(2, 7))
def test_the_bots_finish_every_game(compiled, players):
    finished, _ = play(compiled, (INVESTOR, LANDLORD, SPECULATOR, INVESTOR, LANDLORD, SPECULATOR)[:players], 10)
    assert all(finished)


def test_shares_are_what_the_game_is_about(compiled):
    _, winners = play(compiled, (LANDLORD, INVESTOR), 60)
    assert winners.count(0b10) > 2 * winners.count(0b01)
