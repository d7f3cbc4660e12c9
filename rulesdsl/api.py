"""`rulesdsl.load`, and how what it returns is pickled."""

import copyreg
import os
from collections.abc import Mapping, Sequence

from rulesdsl import loading
from rulesdsl.program.stack import Stack
from rulesdsl.table.game import Ruleset, compiled_of


def load(
    ruleset: str | os.PathLike[str] | None = None,
    *,
    layers: Sequence[str | os.PathLike[str]] = (),
    params: Mapping[str, int | bool | str] | None = None,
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
    settings = tuple((name, str(v).lower() if isinstance(v, bool) else str(v)) for name, v in (params or {}).items())
    recipe = loading.Recipe(main, tuple(os.fspath(name) for name in names), settings, text)
    return Ruleset(loading.load(recipe, lang=lang).compiled)


def _load_again(stack: Stack, lang: str | None) -> Ruleset:
    return Ruleset(loading.load(stack, lang=lang).compiled)


# Closures cannot be pickled, so a ruleset goes to another process as its text.
copyreg.pickle(Ruleset, lambda ruleset: (_load_again, (compiled_of(ruleset).stack, compiled_of(ruleset).locale)))
