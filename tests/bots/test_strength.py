from benchmarks.strength import EXPLOITERS, Match, play
from rulesdsl.study.intervals import share


def test_the_measured_bot_takes_each_place_in_games_of_its_own():
    match = Match("search:bold", "cautious")
    jobs = match.jobs(match.load(), 8)
    assert [job.bots for job in jobs] == [(2, 1, 1, 1), (1, 2, 1, 1), (1, 1, 2, 1), (1, 1, 1, 2)]
    assert [set(job.searching) for job in jobs] == [{0}, {1}, {2}, {3}]
    assert [number for job in jobs for number in job.numbers] == list(range(8))


def test_the_exploiters_load():
    for path in EXPLOITERS:
        assert path.stem in Match(str(path), "expert").load().program.rows["bot"].ids


def test_the_expert_beats_three_traders_and_experts_finish():
    match = Match("expert", "trader")
    compiled = match.load()
    outcome = play(compiled, match.jobs(compiled, 1000))
    assert share(outcome.won, outcome.games).low > 0.5
    outcome = play(compiled, Match("expert", "expert").jobs(compiled, 400))
    assert share(outcome.finished, outcome.games).low > 0.95
