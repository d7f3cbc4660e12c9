"""Works out what to load for each side of a comparison."""

import os
from collections.abc import Collection, Sequence
from dataclasses import replace

from rulesdsl import loading
from rulesdsl.diagnostics import RulesetError
from rulesdsl.loading import Loaded, Recipe
from rulesdsl.source.settings import CELL


def recipes_of(baseline: Recipe, variants: Sequence[str]) -> list[Recipe]:
    """The baseline and then each variant, with those of the baseline's settings that it has a parameter or cell for.

    A setting that fits none stays on all, so that loading reports it.
    """
    recipes = [baseline, *(baseline if _is_setting(word) else replace(baseline, ruleset=word) for word in variants)]
    if baseline.settings:
        known = [_settable(recipe) for recipe in recipes]
        strays = [name for name, _ in baseline.settings if not any(name in names for names in known)]
        recipes = [
            replace(recipe, settings=tuple(each for each in recipe.settings if each[0] in (*names, *strays)))
            for recipe, names in zip(recipes, known, strict=True)
        ]
    for place, word in enumerate(variants, 1):
        if _is_setting(word):
            name, _, value = word.partition("=")
            recipes[place] = replace(recipes[place], settings=(*recipes[place].settings, (name.strip(), value.strip())))
    return recipes


def _is_setting(word: str) -> bool:
    name, equals, _ = (part.strip() for part in word.partition("="))
    return bool(equals and (name.isidentifier() or CELL.fullmatch(name))) and not os.path.exists(word)


def _settable(recipe: Recipe) -> Collection[str]:
    """Those of its settings' names that a ruleset has. One that does not load without them is given them all."""
    try:
        loaded = loading.load(replace(recipe, settings=()))
    except RulesetError:
        return dict(recipe.settings)
    return [name for name, _ in recipe.settings if value_of(loaded, name) is not None]


def value_of(loaded: Loaded, name: str) -> str | None:
    """A parameter or a cell as the rules would write it, or None if there is none of that name."""
    try:
        type, value = loading.setting(loaded, name)
    except ValueError:
        return None
    return loaded.context.wording().spell(value, type)
