"""The bot of each seat: the ruleset's tactics, or a search that looks ahead on top of them.

The search and its compiler are imported only for a game in which somebody searches.
"""

import operator
import threading
import time
import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from rulesdsl.engine.batch import DEFAULT_EFFORT, MOST_EFFORT
from rulesdsl.engine.compiled import Compiled
from rulesdsl.engine.moves import Answer
from rulesdsl.engine.session import Session

if TYPE_CHECKING:
    from rulesdsl.native.compiler import MachineCode
    from rulesdsl.search.searcher import Searcher

# Code that is in the cache loads within this many seconds of a table's start, so a search waits until then.
_LOADING_SECONDS = 0.5
# All the games of one ruleset share its machine code.
_CODES: "WeakKeyDictionary[Compiled, MachineCode]" = WeakKeyDictionary()


def _warn(why: str) -> None:
    warnings.warn(f"`search` plays as the bot beneath it, since there is no native code: {why}", RuntimeWarning, 5)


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
        self.without_search: Callable[[str], object] = _warn
        self._searcher: Searcher | None = None
        self._background: tuple[threading.Thread, float] | None = None
        self._why_not: str | None = None
        self._told = False
        # A game's clones share its bots, and a searcher makes one search at a time.
        self._searching = threading.Lock()

    def prepare_in_background(self) -> None:
        """Compile the search while play goes on. Until that is done, its seats play as the bots beneath."""
        if any(bot.searches for bot in self._seated) and self.compiled not in _CODES:
            thread = threading.Thread(target=self._compile, args=(True,), daemon=True)
            self._background = thread, time.monotonic() + _LOADING_SECONDS
            thread.start()

    def choose(self, session: Session) -> Answer:
        """The move of the asked player's bot."""
        if self._seated[session.question.player].searches:
            with self._searching:
                # A search that is interrupted leaves its searcher stopped, so it is put back only after a whole one.
                searcher, self._searcher = self._searcher or self._new_searcher(), None
                if searcher:
                    answer, self._searcher = searcher.choose(session), searcher
                    return answer
        return session.suggestion()

    def _new_searcher(self) -> "Searcher | None":
        if self._background:
            thread, deadline = self._background
            thread.join(max(deadline - time.monotonic(), 0))
        elif self.compiled not in _CODES and self._why_not is None:
            self._compile(in_child=False)
        if code := _CODES.get(self.compiled):
            from rulesdsl.search.searcher import Searcher

            return Searcher(self.compiled, self.effort, code=code)
        if self._why_not is not None and not self._told:
            self._told = True
            self.without_search(self._why_not)
        return None

    def _compile(self, in_child: bool) -> None:
        from rulesdsl.native.child_compiler import ChildCompiler
        from rulesdsl.native.compiler import compile_all, compile_here
        from rulesdsl.native.llvm import NativeUnavailable

        try:
            [code] = compile_all([self.compiled], "rollouts", ChildCompiler() if in_child else compile_here)
            _CODES[self.compiled] = code
        except NativeUnavailable as error:
            self._why_not = str(error)
