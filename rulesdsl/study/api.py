"""Simulation as the Python API offers it."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulesdsl.diagnostics import Note, RulesetError
from rulesdsl.engine.game import Game, Ruleset, compiled_of, random_seed
from rulesdsl.engine.saves import BadSave
from rulesdsl.study import result
from rulesdsl.study.intervals import Estimate
from rulesdsl.study.plan import DEFAULT_GAMES, ENGINES, MOST_JOBS, Plan, make_plan, require_number
from rulesdsl.study.position import position_of
from rulesdsl.study.run import Listener, Means, RunFailed
from rulesdsl.study.saved import open_save


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """What `simulate` found: the keys of `monorules simulate --format json`, as attributes.

    Each value of `chances` and `measures` is a named tuple `(estimate, low, high)`, with a 95% interval.
    """

    name: str
    games: int
    finished: int
    turns: int
    median_turns: float | None
    max_turns: int
    bots: list[str]
    wins_by_seat: list[int]
    wins_by_bot: dict[str, int]
    wins_by_player: dict[str, int]
    chances: dict[str, Estimate]
    metrics: dict[str, dict[str, int]]
    measures: dict[str, Estimate]
    engine: str
    seed: int
    compile_seconds: float
    play_seconds: float


class _Warner(Listener):
    def tell(self, message: str) -> None:
        warnings.warn(message, RuntimeWarning, stacklevel=2)


def simulate(
    source: Ruleset | Game | str | os.PathLike[str],
    games: int = DEFAULT_GAMES,
    *,
    players: int | None = None,
    bots: Sequence[str] = (),
    seed: int | None = None,
    max_turns: int | None = None,
    jobs: int | None = None,
    engine: str = "native",
    cluster: str | None = None,
) -> Simulation:
    """Play many games between bots. The options are those of `monorules simulate`.

    `source` is a ruleset, or else what to play on from with fresh dice: a `Game`, which is left as it is, or the path
    of a saved game. A wrong argument is a `ValueError`, a run-time error in the rules a `RulesetError`, and a cluster
    that cannot be reached a `RuntimeError`.
    """
    if engine not in ENGINES:
        raise ValueError(f"`engine` must be `native` or `python`, not {engine!r}")
    if jobs is not None:
        require_number("jobs", jobs, 1, MOST_JOBS)
    if isinstance(source, Ruleset):
        compiled, position = compiled_of(source), None
    elif isinstance(source, Game):
        compiled, position = source._compiled, position_of(source._session)
    else:
        try:
            loaded, position = open_save(source)
        except BadSave as error:
            raise ValueError(f"{error} (a path names a saved game; for a ruleset, pass `load(...)`)") from None
        compiled = loaded.compiled
    seed = random_seed() if seed is None else seed
    plan = make_plan([compiled], games, seed, players, [bots] if isinstance(bots, str) else bots, max_turns, position)
    try:
        data = result.simulate(compiled, plan, Means(engine, jobs, cluster, _Warner())).as_json()
    except RunFailed as failed:
        raise _explained(failed, plan) from None
    for key in ("chances", "measures"):
        data[key] = {name: Estimate(**each) for name, each in data[key].items()}
    return Simulation(**data)


def _explained(failed: RunFailed, plan: Plan) -> RulesetError:
    game = failed.game
    notes = [Note(f"in game {game.number + 1:,} of the run with seed {plan.seed}")]
    if not plan.position:
        notes.append(Note(f"to repeat this game: Game(ruleset, {plan.players}, bots={plan.bots}, seed={game.seed})"))
    return RulesetError(replace(game.diagnostic, notes=(*game.diagnostic.notes, *notes)))
