"""monorules: board games whose every rule is data. This module, `testing` and `rl` are the whole public API."""

import copyreg
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rulesdsl import loading
from rulesdsl.diagnostics import Diagnostic, RulesetError
from rulesdsl.engine.game import Game, Ruleset, compiled_of
from rulesdsl.engine.log import Entry
from rulesdsl.engine.records import Domain, IllegalMove, Move, Refusal, Request
from rulesdsl.program.stack import Stack
from rulesdsl.version import __version__

if TYPE_CHECKING:
    from rulesdsl.study.api import Simulation, simulate
else:

    def __getattr__(name: str) -> object:
        # Imported on first use, so that `play` does not pay for them.
        if name in ("Simulation", "simulate"):
            from rulesdsl.study import api

            return getattr(api, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Diagnostic",
    "Domain",
    "Entry",
    "Game",
    "IllegalMove",
    "Move",
    "Refusal",
    "Request",
    "Ruleset",
    "RulesetError",
    "Simulation",
    "__version__",
    "load",
    "simulate",
]


def load(
    ruleset: str | os.PathLike[str] | None = None,
    *,
    layers: Sequence[str | os.PathLike[str]] = (),
    params: Mapping[str, int | bool] | None = None,
    text: str | None = None,
    lang: str | None = None,
) -> Ruleset:
    """Load a ruleset by its path or its shipped name, with further `layers` and `params` on top.

    With `text`, that is the ruleset, and `ruleset` only names it in messages. `lang`, such as `ja`, gives
    the texts in that language where they have a translation. Raises `RulesetError`.
    """
    if ruleset is None and text is None:
        raise TypeError('`load` needs a ruleset, such as "official", or its `text`')
    main = "<text>" if ruleset is None else os.fspath(ruleset)
    names = [layers] if isinstance(layers, str | os.PathLike) else layers
    settings = tuple((name, str(value).lower()) for name, value in (params or {}).items())
    recipe = loading.Recipe(main, tuple(os.fspath(name) for name in names), settings, text)
    return Ruleset(loading.load(recipe, lang=lang).compiled)


def _load_again(stack: Stack, lang: str | None) -> Ruleset:
    return Ruleset(loading.load(stack, lang=lang).compiled)


# Closures cannot be pickled, so a ruleset goes to another process as its text.
copyreg.pickle(Ruleset, lambda ruleset: (_load_again, (compiled_of(ruleset).stack, compiled_of(ruleset).locale)))
