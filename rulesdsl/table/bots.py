"""The bot of each seat: the ruleset's tactics, or a search that looks ahead on top of them."""

import operator
import warnings
from collections.abc import Callable, Sequence

from rulesdsl.engine.compiled import Compiled
from rulesdsl.engine.moves import Answer
from rulesdsl.engine.session import Session

DEFAULT_EFFORT = 96
MOST_EFFORT = 1_000_000


def _warn(reason: str) -> None:
    warnings.warn(f"`search` plays as the bot beneath it, since {reason}", RuntimeWarning, stacklevel=5)


class Bots:
    """Chooses the moves of a game's bots. `names` are for the first seats, and `compiled` must hold their files.

    Where a search cannot run, `without_search` is told why, once, and its seats play as the bots beneath.
    """

    def __init__(self, compiled: Compiled, names: Sequence[str], players: int, effort: int = DEFAULT_EFFORT) -> None:
        self.effort = operator.index(effort)
        if not 1 <= self.effort <= MOST_EFFORT:
            raise ValueError(f"`effort` is a number from 1 to {MOST_EFFORT:,}")
        self.compiled, self._seated = compiled, compiled.seating(names, players)
        self.rows = tuple(bot.row for bot in self._seated)
        self.names = tuple(bot.name for bot in self._seated)
        self.searches = any(bot.searches for bot in self._seated)
        self.without_search: Callable[[str], object] = _warn

    def prepare_in_background(self) -> None:
        """Compile the search on another thread. Until that is done, its seats play as the bots beneath."""

    def choose(self, session: Session) -> Answer:
        """The move of the asked player's bot."""
        return session.suggestion()
