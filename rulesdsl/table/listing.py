"""What there is to choose from before a game: rulesets by name, the layers that fit one, and recent saved games."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rulesdsl import loading, places
from rulesdsl.diagnostics import RulesetError
from rulesdsl.source.files import DISK
from rulesdsl.source.find import shipped, stem_of
from rulesdsl.source.locales import locale_files
from rulesdsl.source.reader import names_under, skim
from rulesdsl.source.tree import Map
from rulesdsl.table import saves

_MOST_FILES = 30


class Listed(NamedTuple):
    """A ruleset, read but not loaded. `texts` has its name and description by language, `extends` its parents' ids."""

    path: Path
    extends: tuple[str, ...]
    texts: dict[str, tuple[str, str]]


def listed(id: str, path: Path) -> Listed:
    tree = skim(path, DISK)
    name, about = tree.prose("name") or id, tree.prose("about")
    trees: dict[str, Map] = {lang: tree.section("translations").section(lang) for lang in ("ja",)}
    trees |= {lang: skim(file, DISK) for lang, file in locale_files(path, (), DISK)}
    texts = {lang: (each.prose("name") or name, each.prose("about") or about) for lang, each in trees.items()}
    return Listed(path, tuple(map(stem_of, names_under(path, "extends", DISK))), {"en": (name, about), **texts})


def games_beneath(known: Mapping[str, Listed], id: str, above: tuple[str, ...] = ()) -> set[str]:
    """The whole games that a ruleset is written for, or itself if it is one."""
    parents = [each for each in known[id].extends if each in known and each not in (id, *above)]
    return set().union(*(games_beneath(known, each, (id, *above)) for each in parents)) or {id}


def house_rules(files: Iterable[str], lang: str) -> dict[str, tuple[str, str]]:
    """The name and description of each shipped house rule that is written for a stack of these files, and not in it."""
    stems, known = set(map(stem_of, files)), {id: listed(id, path) for id, path in shipped().items()}
    return {
        id: each.texts.get(lang, each.texts["en"])
        for id, each in known.items()
        if each.path.parent.name == "house_rules" and id not in stems and games_beneath(known, id) <= stems
    }


class RecentGame(NamedTuple):
    """A saved game in the user's own folder."""

    path: str
    when: str
    rules: str
    players: tuple[str, ...]
    turns: int


def recent_games() -> Iterator[RecentGame]:
    """Those of the newest files that can go on, the newest first."""
    found, load = list[tuple[float, Path]](), cache(loading.load)
    for path in places.saves_folder().glob("*.json"):
        with suppress(OSError):
            found.append((path.stat().st_mtime, path))
    for changed, path in sorted(found, reverse=True)[:_MOST_FILES]:
        with suppress(saves.BadSave):
            save = saves.read(path)
            # A game that a mistake in the rules has stopped can go on after an undo.
            with suppress(RulesetError):
                if save.ended or saves.restore(load(save.setup.stack).compiled, save).machine.over:
                    continue
            stack, when = save.setup.stack, time.strftime("%Y-%m-%d %H:%M", time.localtime(changed))
            names = tuple(seat.name for seat in save.setup.seats if seat.human)
            yield RecentGame(os.fspath(path), when, stem_of(stack.files[stack.main].name), names, save.turns)
