"""The levels of opponent that a ruleset has, and the bot that advises its people."""

from contextlib import suppress

from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.compiled import SEARCH, Compiled

# The name of a game's strongest bot, among its own or as a file that ships.
EXPERT = "expert"


def has_adviser_file(compiled: Compiled) -> bool:
    """Whether a strongest bot ships for these rules, and is not loaded yet."""
    return adviser(compiled) != EXPERT and compiled.bot_files is not None and EXPERT in compiled.bot_files.names()


def with_adviser(compiled: Compiled) -> Compiled:
    """The ruleset with its strongest bot, whose file is left out if it does not fit the layers."""
    if has_adviser_file(compiled):
        with suppress(RulesetError, ValueError):
            return compiled.with_bots([EXPERT])
    return compiled


def adviser(compiled: Compiled) -> str:
    """The strongest of the bots that are loaded."""
    ids = compiled.program.rows["bot"].ids
    return EXPERT if EXPERT in ids else ids[0]


def levels(compiled: Compiled) -> dict[str, str]:
    """The bot of `easy`, `normal` and `hard`. A game with no expert has no `easy`."""
    first, best = compiled.program.rows["bot"].ids[0], adviser(with_adviser(compiled))
    return ({} if best == first else {"easy": first}) | {"normal": best, "hard": f"{SEARCH}:{best}"}
