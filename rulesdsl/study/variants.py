"""What to load for each side of a comparison."""

import os
from collections.abc import Collection, Sequence
from dataclasses import replace

from rulesdsl import loading
from rulesdsl.diagnostics import RulesetError
from rulesdsl.loading import Recipe


def recipes_of(baseline: Recipe, variants: Sequence[str]) -> list[Recipe]:
    """The baseline and then each variant, with those of the baseline's settings that it has a parameter for.

    A setting that fits none stays on all, so that loading reports it.
    """
    recipes = [baseline, *(baseline if _is_setting(word) else replace(baseline, ruleset=word) for word in variants)]
    if baseline.settings:
        known = [_params(recipe) for recipe in recipes]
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
    return "=" in word and word.partition("=")[0].strip().isidentifier() and not os.path.exists(word)


def _params(recipe: Recipe) -> Collection[str]:
    """A ruleset that does not load without its settings is given them all."""
    try:
        return loading.load(replace(recipe, settings=())).compiled.program.params
    except RulesetError:
        return dict(recipe.settings)
