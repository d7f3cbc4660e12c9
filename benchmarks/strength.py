"""How strong the bots are, and what looking ahead costs: `python -m benchmarks.strength`.

One seat plays against three of another bot, and takes each player's place in turn.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import click

from benchmarks.measure import Row
from rulesdsl import loading
from rulesdsl.engine.batch import FINISHED, WINNERS, Job
from rulesdsl.engine.compiled import Compiled
from rulesdsl.engine.moves import Answer
from rulesdsl.engine.session import Session
from rulesdsl.search.runners import runners
from rulesdsl.search.searcher import Searcher
from rulesdsl.study.intervals import share

# Nothing was tuned on this seed.
SEED = 20_261_225
PLAYERS, MAX_TURNS = 4, 1000
PLAIN_GAMES, SEARCH_GAMES = 20_000, 400
EXPLOITERS = sorted((Path(__file__).parent / "strength_bots").glob("*.yaml"))
_MOST_GAME_COST, _MOST_DECISION_COST = 15_000, 3_000
_TIMED_GAMES = 4000


class Match(NamedTuple):
    """`bot` against three of `rival`, which is the ruleset's default bot if empty."""

    bot: str
    rival: str = ""
    ruleset: str = "official"

    def load(self) -> Compiled:
        return loading.load(loading.Recipe(self.ruleset)).compiled.with_bots(self._names)

    @property
    def _names(self) -> list[str]:
        return [self.bot, *[self.rival] * (PLAYERS - 1)] if self.rival else [self.bot]

    def jobs(self, compiled: Compiled, games: int) -> list[Job]:
        """A job for each player that the bot may be, with games of its own."""
        seated, each = compiled.seating(self._names, PLAYERS), max(1, games // PLAYERS)
        jobs = []
        for player in range(PLAYERS):
            bots = [*seated[1 : player + 1], seated[0], *seated[player + 1 :]]
            searching = frozenset(place for place, bot in enumerate(bots) if bot.searches)
            numbers = range(player * each, (player + 1) * each)
            jobs.append(Job(SEED, numbers, tuple(bot.row for bot in bots), MAX_TURNS, searching=searching))
        return jobs

    def __str__(self) -> str:
        against = f"against `{self.rival}`" if self.rival else f"on `{self.ruleset}`"
        return f"`{Path(self.bot).stem}` {against}"


class Outcome(NamedTuple):
    games: int
    won: int
    finished: int
    cpu_seconds: float


def play(compiled: Compiled, jobs: list[Job]) -> Outcome:
    """The games of `Match.jobs`. Compiling is not counted in their time."""
    (runner,) = runners([compiled], searching=bool(jobs[0].searching))
    start = time.process_time()
    batches = [runner(job) for job in jobs]
    seconds = time.process_time() - start
    won = sum(
        each >> player & 1 for player, batch in enumerate(batches) for each in batch.records[WINNERS :: batch.width]
    )
    finished = sum(sum(batch.records[FINISHED :: batch.width]) for batch in batches)
    return Outcome(sum(len(job.numbers) for job in jobs), won, finished, seconds)


def _percent_row(measure: str, hits: int, games: int, target: float, at_most: bool = False) -> Row:
    percent = share(hits, games).scaled(100)
    detail = f"95% interval {percent.low:.1f} to {percent.high:.1f}; {games:,} games"
    return Row(measure, [round(100 * hits / games, 1)], target, at_most, detail)


def _plain_outcome(match: Match, games: int) -> Outcome:
    compiled = match.load()
    return play(compiled, match.jobs(compiled, games))


def bot_rows(games: int = PLAIN_GAMES) -> Iterator[Row]:
    for rival, target in ("trader", 50), ("cautious", 25), ("bold", 25), ("family", 25):
        outcome = _plain_outcome(match := Match("expert", rival), games)
        yield _percent_row(f"Percent won by {match}", outcome.won, outcome.games, target)
    for path in EXPLOITERS:
        outcome = _plain_outcome(match := Match(str(path), "expert"), games)
        yield _percent_row(f"Percent won by {match}", outcome.won, outcome.games, 30, at_most=True)
    outcome = _plain_outcome(Match("expert", "expert"), games)
    yield _percent_row("Percent of games between experts that end", outcome.finished, outcome.games, 95)


def search_rows(games: int = SEARCH_GAMES) -> Iterator[Row]:
    yield from _search_rows(Match("search", "trader"), games, 60)
    yield from _search_rows(Match("search", ruleset="stock_street"), games, 42)
    yield from _search_rows(Match("search:expert", "expert"), games, 33)


def _search_rows(match: Match, games: int, target: float) -> Iterator[Row]:
    """The share of wins, and the costs in plain games: those of the same bots, with nobody searching."""
    compiled, choose, decisions = match.load(), Searcher.choose, []

    def timed(searcher: Searcher, session: Session) -> Answer:
        start = time.process_time()
        answer = choose(searcher, session)
        decisions.append(time.process_time() - start)
        return answer

    plain_jobs = [replace(job, searching=frozenset()) for job in match.jobs(compiled, _TIMED_GAMES)]
    # Timed on both sides of the search, so that a drift in the machine's speed touches both.
    before = play(compiled, plain_jobs)
    with mock.patch.object(Searcher, "choose", timed):
        outcome = play(compiled, match.jobs(compiled, games))
    after = play(compiled, plain_jobs)
    plain = (before.cpu_seconds + after.cpu_seconds) / (before.games + after.games)
    yield _percent_row(f"Percent won by {match}", outcome.won, outcome.games, target)
    for what, seconds, most in (
        ("A game", outcome.cpu_seconds / outcome.games, _MOST_GAME_COST),
        ("The slowest decision", max(decisions), _MOST_DECISION_COST),
    ):
        detail = f"{seconds:.2f} s; {plain * 1e6:.0f} µs"
        yield Row(f"{what} of {match}, in plain games", [round(seconds / plain)], most, True, detail)


@click.command()
@click.option("--games", default=PLAIN_GAMES, show_default=True, type=click.IntRange(0), help="For each plain row.")
@click.option(
    "--search-games", default=SEARCH_GAMES, show_default=True, type=click.IntRange(0), help="For each searching bot."
)
def main(games: int, search_games: int) -> None:
    """Measure the bots against their targets. A size of 0 leaves its rows out."""
    click.echo("| Measure | Figure | Target | Detail |\n|---|---|---|---|")
    met = True
    for row in chain(bot_rows(games) if games else (), search_rows(search_games) if search_games else ()):
        click.echo(row)
        met &= row.met
    raise SystemExit(not met)


if __name__ == "__main__":
    main()
