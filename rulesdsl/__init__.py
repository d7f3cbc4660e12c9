"""monorules: board games whose every rule is data. This module, `testing` and `rl` are the whole public API."""

from rulesdsl.version import __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rulesdsl.api import load
    from rulesdsl.diagnostics import Diagnostic, RulesetError
    from rulesdsl.engine.log import Entry
    from rulesdsl.engine.records import Domain, IllegalMove, Move, Refusal, Request
    from rulesdsl.study.api import Simulation, simulate
    from rulesdsl.table.game import Game, Ruleset
else:
    # Each name is imported on first use. The command starts here too, and must first get ready for Ctrl-C.
    _HOMES = {
        "api": ("load", "_load_again"),
        "diagnostics": ("Diagnostic", "RulesetError"),
        "table.game": ("Game", "Ruleset"),
        "engine.log": ("Entry",),
        "engine.records": ("Domain", "IllegalMove", "Move", "Refusal", "Request"),
        "study.api": ("Simulation", "simulate"),
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"{__name__}.{module}"), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
