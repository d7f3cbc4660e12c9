"""Native code's share of `validate`: millions of turns, in batches that each try something else.

Every game starts from the opening or from a position that an earlier one reached, and every move is legal, so whatever
fails can happen in a real game. The batches are of four sorts:

- the table that `simulate` seats, from the opening;
- any number of players and any bots, from the opening;
- the same with random moves mixed in, or with some decisions left to their defaults, also from late positions;
- steered ones. For each goal of `probes`, a few of the games that came nearest are kept. A steered batch plays such a
  game again up to that turn, and goes on from there many times with other dice. A goal that is not met is thus
  approached step by step, and a rare one is met over and over.

A batch is planned from the results of those before it but for a fixed few, so the number of cores changes nothing.
"""

import os
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from typing import Literal, NamedTuple

from rulesdsl.engine import batch
from rulesdsl.engine.chance import derive
from rulesdsl.native.hooked_runner import HookedRunner, Outcomes, RandomMoves, Trial
from rulesdsl.program import layout
from rulesdsl.verify.campaign import Found
from rulesdsl.verify.effort import Effort, Tables
from rulesdsl.verify.playouts import Failure, PlayoutRunner, PlayStyle, Recording, players_in
from rulesdsl.verify.probes import Goal, Probed, decision_bit, distance_of, least_score, turn_of

Sort = Literal["usual", "bots", "mixed", "late", "steered"]
# Each sort's share of the turns, and about how many turns one of its batches has.
_SORTS: dict[Sort, tuple[float, int]] = {
    "usual": (0.38, 20_000),
    "bots": (0.15, 10_000),
    "mixed": (0.09, 6_000),
    "late": (0.09, 6_000),
    "steered": (0.27, 4_000),
}
_AHEAD = 16
# Work is counted in turns. A game's start costs a few, and so many bytes of state or so many moves cost one more.
_START_TURNS, _BYTES_PER_TURN, _MOVES_PER_TURN = 4, 8_000, 40
_MOST_GAMES, _MOST_BATCH_BYTES = 600, 8 << 20
_KEPT_GAMES, _KEPT_POSITIONS, _KEPT_BYTES = 12, 400, 64 << 20
# How far steering goes past the usual cap on turns, for a condition such as `round_number == 2000`.
_FARTHEST_TURN = 40_000
# A goal that this many games have met needs no more games kept for it.
_COMMON, _MOST_WEIGHT = 4_000, 12
# Native code also stops a game for lack of room, or at a limit that the probes' own steps made it pass.
_MOST_REPLAYS, _REPLAYED_TURNS = 40, 20


class _Play(NamedTuple):
    """How the games of one batch are played."""

    seed: int
    turns: int
    max_turns: int
    random: RandomMoves | None
    untactical: int


class _KeptGame(NamedTuple):
    """A game that can be played again, and the turn of it that matters. `starts` remembers positions before that."""

    play: _Play
    trial: Trial
    turn: int
    starts: dict[int, bytes]


class _PlayedBatch(NamedTuple):
    sort: Sort
    play: _Play
    trials: list[Trial]
    outcomes: Outcomes
    # For each trial, the turns that were played before its start.
    before: list[int]
    bots: tuple[int, ...]


@dataclass
class _Nearest:
    """How near games have come to a goal, and some that did. `tries` counts its steered batches.

    `hits` counts the games that came as near, where a whole steered batch is one, since its games are much alike.
    """

    goal: Goal
    distance: int | None = None
    hits: int = 0
    tries: float = 0
    games: list[_KeptGame] = field(default_factory=list)

    def weight(self) -> float:
        """Its share of the steered batches."""
        rarity = min(_MOST_WEIGHT, float((_COMMON / min(max(self.hits, 1), _COMMON)) ** 0.5))
        match self.goal.kind:
            case "condition" | "part" | "hazard":
                return (
                    min(_MOST_WEIGHT, (3 if self.goal.kind == "hazard" else 8) * rarity)
                    if self.distance
                    else rarity / 2
                    if rarity < 2
                    else rarity
                )
            case "routine":
                return rarity / 10
            case "extreme":
                return 1.5 if self.distance else rarity / 2
            case _:
                return 0.01


class NativeHunt:
    """Plans, runs and takes stock of the batches. `interpreted` replays the games that fail."""

    def __init__(
        self, runner: HookedRunner, probed: Probed, interpreted: PlayoutRunner, effort: Effort, tables: Tables
    ) -> None:
        self.runner, self.interpreted, self.effort, self.tables = runner, interpreted, effort, tables
        self.program = interpreted.written
        self.turns = self.games = self.late = self.ended = 0
        self.counts: set[int] = set()
        self.chosen_by_bots: set[str] = set()
        # Whether a game with changed funds has failed, so that rich and poor positions deserve more of the work.
        self.funds_matter = False
        self.nearest = [_Nearest(goal) for goal in probed.goals]
        self._random = Random(effort.seed)
        self._tail = 8 * (1 + len(probed.goals))
        self._size = len(runner.pack(self._padded(tables.opening([0] * tables.usual_count))))
        self._start_cost = _START_TURNS + self._size // _BYTES_PER_TURN
        self._kept_games = min(_KEPT_GAMES, _KEPT_BYTES // (self._size * len(probed.goals)))
        self._spent = dict.fromkeys(_SORTS, 0)
        self._counts = {sort: cycle(self._random.sample(tables.counts, len(tables.counts))) for sort in _SORTS}
        self._game_turns = dict.fromkeys(_SORTS, 250)
        self._planned_games = self._batches = self._replays = self._work = 0
        self._positions: list[bytes] = []
        self._pending: deque[Future[_PlayedBatch]] = deque()

    def run(self, turns: int, games: int | None, progress: Callable[[int], object]) -> Generator[Found, None, None]:
        """Play so many more turns, or else `games` and their share of steering."""
        first_turn, first_work, games = self.turns, self._work, games and self.games + games

        def goes_on() -> bool:
            """Where turns are dear there are fewer, and where they are very dear far fewer."""
            played, work = (self.turns - first_turn) / max(1, turns), (self._work - first_work) / max(1, turns)
            return played < 1 and work < (1.4 if played > 0.8 else 6)

        pending = self._pending = deque[Future[_PlayedBatch]]()
        pool = ThreadPoolExecutor(min(_AHEAD, os.cpu_count() or 1))
        try:
            while True:
                # At first each batch teaches much, such as how long a game takes.
                while len(pending) < min(_AHEAD, 2 + self._batches // 8) and goes_on():
                    if games is not None and self._planned_games >= games:
                        break
                    pending.append(pool.submit(self._planned(games and games - self._planned_games)))
                if not pending:
                    return
                done = pending.popleft().result()
                self._take_stock(done)
                progress(self.turns)
                yield from self._replayed(done)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            self.runner.stop()
            pool.shutdown()

    def forget_games(self) -> None:
        """Go on only from the opening, as when some bots have lost their seats."""
        self._positions.clear()
        self._pending.clear()
        for each in self.nearest:
            each.games.clear()

    def positions(self) -> Iterator[list[int]]:
        """Positions that games reached: first those around the turns in which the author's own code ran."""
        own = [each for each in self.nearest if each.goal.kind in ("part", "condition") and each.distance == 0]
        own.sort(key=lambda each: each.hits)
        late = self._random.sample(self._positions, len(self._positions))
        games = [each.games[n] for n in range(_KEPT_GAMES) for each in own if n < len(each.games)]
        while games or late:
            starts = [self._start_of(games[0], back) for back in (0, 1)] if games else []
            del games[:1]
            for start in [*starts, *late[-3:]]:
                if not _is_over(start):
                    yield self._state(start)
            del late[-3:]

    def _padded(self, state: Sequence[int]) -> list[int]:
        return [*state, *[0] * (self._tail // 8)]

    def _state(self, start: bytes) -> list[int]:
        return list(self.runner.unpack(start).state[: self.program.state_size])

    def _turns_before(self, start: bytes) -> int:
        memory = self.runner.memory
        return memoryview(start).cast("q")[1 + memory.places[layout.TURN.id] - memory.start] - 1

    def _planned(self, most_games: int | None) -> Callable[[], _PlayedBatch]:
        random, cap = self._random, self.effort.turn_cap
        target = min((each for each in self.nearest if each.games), key=self._cost, default=None)
        possible = [s for s in _SORTS if (s != "late" or self._positions) and (s != "steered" or target)]
        sort = min(possible, key=lambda each: self._spent[each] / _SORTS[each][0])
        self._spent[sort] += _SORTS[sort][1]
        self._batches += 1
        seed = derive(self.effort.seed, -self._batches)
        if sort == "steered" and target:
            return self._steered(target, seed)
        count, one = next(self._counts[sort]), random.random()
        if sort == "usual":
            bots = self.tables.line_up(self.tables.usual_count, lambda seat, known: 0)
        else:
            alike = random.random() < 0.4
            bots = self.tables.line_up(count, lambda seat, known: int((one if alike else random.random()) * known))
        turns = cap if sort in ("usual", "bots") else random.choice((30, 60, 120, 250, cap))
        play = _Play(seed, turns, cap, *(self._style() if sort in ("mixed", "late") else (None, 0)))
        games = self._batch_size(sort, min(turns, self._game_turns[sort]), most_games)
        self._planned_games += games
        if sort == "late":
            starts = random.choices(self._positions, k=min(games, 16))
        else:
            starts = [self.runner.pack(self._padded(self.tables.opening(bots)))]
        return lambda: self._played(sort, play, starts, games, bots)

    def _cost(self, each: _Nearest) -> float:
        urgent = self.funds_matter and each.goal.detail[:1] in (("rich",), ("poor",))
        return (each.tries + 1) / (_MOST_WEIGHT if urgent else each.weight())

    def _batch_size(self, sort: Sort, turns: int, most: int | None = None) -> int:
        room = min(_MOST_GAMES, _MOST_BATCH_BYTES // self._size, most or _MOST_GAMES)
        return max(1, min(room, _SORTS[sort][1] // (turns + self._start_cost)))

    def _style(self) -> tuple[RandomMoves | None, int]:
        """Random moves of only some actions, since a game in which all are made is a shambles every time."""
        random, weights = self._random, self.interpreted.weights
        share, rate = random.choice((0.15, 0.3, 0.6, 1)), random.choice((0.01, 0.04, 0.15, 0.5))
        chances = [
            min(0.9, rate * weight * random.choice((0.2, 1, 1, 4))) * (random.random() < share * weight)
            for weight in weights
        ]
        share = random.choice((0, 0, 0, 0.2, 0.5))
        untactical = sum({decision_bit(id) for id in range(len(self.program.decisions)) if random.random() < share})
        return RandomMoves(chances, self.interpreted.numbers) if any(chances) else None, untactical

    def _steered(self, target: _Nearest, seed: int) -> Callable[[], _PlayedBatch]:
        random, cap = self._random, self.effort.turn_cap
        target.tries += 1
        if target.goal.kind == "condition" and self.effort.max_turns is None and target.games[0].turn > cap * 0.9:
            cap = _FARTHEST_TURN
        kept = random.choices(target.games, k=2)
        # Going on from after the turn keeps what it gained; from before, it can turn out otherwise.
        backs = [random.choice((0, 0, 1, 1, 1, 2, 5, 12, 40)) for _ in kept]
        turns, nearest = random.choice((1, 3, 8, 8, 24, 24, 80, 300)), target.games[0]
        if target.distance and target.hits < _COMMON and random.random() < 0.5:
            # Games as long as the one that came nearest may come nearer still, and so may longer ones.
            turns = min(nearest.play.turns * random.choice((1, 3)), _SORTS["steered"][1])
            kept[0], backs[0] = nearest, 0
        style = random.choice(((None, 0), self._style(), (kept[0].play.random, kept[0].play.untactical)))
        play = _Play(seed, turns + max(backs), cap, *style)
        games = self._batch_size("steered", play.turns)

        def work() -> _PlayedBatch:
            starts = [self._start_of(game, back) for game, back in zip(kept, backs, strict=True)]
            return self._played("steered", play, starts, games, ())

        return work

    def _start_of(self, game: _KeptGame, back: int) -> bytes:
        """The position after the game's turn, or so many turns before that."""
        if back not in game.starts:
            game.starts[back] = self._played_to(game, back)
        return game.starts[back]

    def _run_to(self, game: _KeptGame, last: int) -> Outcomes:
        seed, turns, _, random, _ = game.play
        return self.runner.run(seed, [game.trial], turns=turns, max_turns=max(0, last), random=random, finals=True)

    def _played_to(self, game: _KeptGame, back: int) -> bytes:
        for last in (game.turn - back, game.turn - back - 1):
            out = self._run_to(game, last)
            if not out.failed and not _is_over(out.finals[0]):
                return out.finals[0]
        return game.trial.start

    def _played(
        self, sort: Sort, play: _Play, starts: Sequence[bytes], games: int, bots: tuple[int, ...]
    ) -> _PlayedBatch:
        tail = play.untactical.to_bytes(self._tail, "little")
        starts = [start[: -self._tail] + tail for start in starts]
        trials = [Trial(starts[number % len(starts)], number) for number in range(games)]
        outcomes = self.runner.run(
            play.seed,
            trials,
            turns=play.turns,
            max_turns=play.max_turns,
            random=play.random,
            finals=sort in ("mixed", "late"),
            stop_at_failure=self._replays < _MOST_REPLAYS // 2,
        )
        before = list(map(self._turns_before, starts)) * -(-games // len(starts))
        return _PlayedBatch(sort, play, trials, outcomes, before, bots)

    def _take_stock(self, done: _PlayedBatch) -> None:
        records, width, played = done.outcomes.batch.records, done.outcomes.batch.width, done.outcomes.played
        turns = sum(
            max(0, last - first) for last, first in zip(records[batch.TURNS :: width], done.before, strict=False)
        )
        self.turns += turns
        work = turns + self._start_cost * max(1, played) + sum(records[batch.FIRST_METRIC :: width]) // _MOVES_PER_TURN
        self._work += work
        self._spent[done.sort] += work - _SORTS[done.sort][1]
        if done.sort != "steered":
            self.games += played
            self.late += played * (done.sort == "late")
            self.ended += sum(records[batch.FINISHED :: width])
            self.counts |= {len(done.bots)} if done.sort != "late" else set()
            if done.play.turns >= done.play.max_turns:
                self._game_turns[done.sort] = (self._game_turns[done.sort] + turns // max(1, played)) // 2
        finals = [each for n, each in enumerate(done.outcomes.finals[:played][:4]) if n not in done.outcomes.failed]
        self._keep_positions(finals, done.play.max_turns)
        for column, nearest in enumerate(self.nearest[1:], batch.FIRST_METRIC + 1):
            plain = done.sort in ("usual", "bots") and nearest.goal.detail[:1] == ("action",)
            if nearest.distance == 0 and nearest.hits > _COMMON and not plain:
                continue
            scores = records[column::width]
            if best := max(scores):
                self._note(nearest, distance_of(best), scores, done)
                if plain:
                    self.chosen_by_bots.add(str(nearest.goal.detail[1]))

    def _keep_positions(self, finals: Sequence[bytes], max_turns: int) -> None:
        kept = self._positions
        kept += [each for each in finals if not _is_over(each) and self._turns_before(each) < max_turns]
        while len(kept) > min(_KEPT_POSITIONS, _KEPT_BYTES // self._size):
            del kept[self._random.randrange(len(kept))]

    def _note(self, nearest: _Nearest, distance: int, scores: Sequence[int], done: _PlayedBatch) -> None:
        if nearest.distance is not None and distance > nearest.distance:
            return
        if done.play.max_turns > self.effort.turn_cap and nearest.goal.kind not in ("condition", "part"):
            return
        if is_first := distance != nearest.distance:
            # Coming nearer earns a condition more tries. An extreme can always be pushed further, so it earns none.
            nearest.tries *= 1 if nearest.goal.kind == "extreme" else 0.5
            nearest.distance, nearest.hits = distance, 0
            del nearest.games[0 if distance == 0 else 2 :]
        least = least_score(distance)
        hits = [number for number, score in enumerate(scores) if score >= least]
        nearest.hits += 1 if done.sort == "steered" else len(hits)
        number = self._random.choice(hits)
        nearest.games.insert(0, _KeptGame(done.play, done.trials[number], turn_of(scores[number]), {}))
        if nearest.goal.kind == "warning" and is_first:
            self._replay(nearest.games[0])
        if len(nearest.games) > self._kept_games:
            del nearest.games[self._random.randrange(bool(self._kept_games), len(nearest.games))]

    def _replayed(self, done: _PlayedBatch) -> Iterator[Found]:
        for number in done.outcomes.failed[:1] if self._replays < _MOST_REPLAYS else ():
            self._replays += 1
            game, first = _KeptGame(done.play, done.trials[number], 0, {}), done.before[number]
            turns = range(first, min(done.play.max_turns, first + done.play.turns))
            failing = first + bisect_left(turns, True, key=lambda last: bool(self._run_to(game, last).failed))
            if failure := self._replay(game._replace(turn=failing)):
                self.counts.add(players_in(failure.turns[-1].state))
                plain = done.sort in ("usual", "bots")
                yield Found(failure, derive(done.play.seed, game.trial.number) if plain else None, done.bots)

    def _replay(self, game: _KeptGame) -> Failure | None:
        """Interpret the game's turn, and enough before it for a scenario to start from."""
        play, trial, last = game.play, game.trial, game.turn
        start = self._run_to(game, last - _REPLAYED_TURNS).finals[0] if last > _REPLAYED_TURNS else trial.start
        notes = self.runner.random_moves(play.seed, trial, turns=play.turns, max_turns=last, random=play.random)
        recording = Recording({(each.turn, each.answer): (each.action, each.args) for each in notes}, play.untactical)
        machine = self.interpreted.start(self._state(start), derive(play.seed, trial.number), PlayStyle(), recording)
        while not machine.over and (not machine.started or machine.turns < last):
            if failure := self.interpreted.advance():
                return failure
        return None


def _is_over(start: bytes) -> bool:
    return any(start[:8])
