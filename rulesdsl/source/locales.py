"""What a translation may hold, and where its files are."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from rulesdsl import places
from rulesdsl.diagnostics import RulesetError, Source
from rulesdsl.program.text import Words
from rulesdsl.source.decode import read_source
from rulesdsl.source.find import shipped
from rulesdsl.source.schema import RULESET
from rulesdsl.source.shapes import Free, Leaf, Names, Record, Shape

LANGUAGE = re.compile("[a-z]{2,3}(-[a-z0-9]{1,8})*")
# Players never see these, and the last is the translations themselves.
_FOR_AUTHORS = ("scenarios", "conflicts", "translations")
# A lone text stands for the first of these keys that its place has.
_MAIN_TEXTS = ("name", "ask", "show", "about")


def language_tag(written: str) -> str:
    """`pt_BR.UTF-8` as `pt-br`."""
    return re.split("[.@]", written.strip())[0].replace("_", "-").lower()


def _texts_of(shape: Shape) -> Shape | None:
    """The shape with everything but its texts left out, or None if nothing is left."""
    match shape:
        case Leaf(kind="template" | "prose"):
            return shape
        case Names(item, keys, about) if inner := _texts_of(item):
            return Names(inner, "signature" if keys == "signature" else "label", about)
        case Record(noun, keys, about, _, others) if any(isinstance(each, Leaf | Names) for each in keys.values()):
            texts = {key: inner for key, each in keys.items() if key not in _FOR_AUTHORS and (inner := _texts_of(each))}
            short = next((key for key in _MAIN_TEXTS if key in texts), "")
            column = Leaf("template", "The value of a text column.") if isinstance(others, Free) else None
            return Record(f"translation of this {noun}", texts, about, short, column) if texts else None
    return None


@cache
def translation_shape() -> Record:
    """One language's part of `translations`, which is also the whole of a file under `locales`."""
    texts = _texts_of(RULESET)
    assert isinstance(texts, Record)
    words = Record("`words` section", dict.fromkeys(Words._fields, Leaf("prose")), "What the engine itself says.")
    phrases = Names(Leaf("prose"), "label", "Quoted texts in formulas and statements, each under its original.")
    return Record("translation", {**texts.keys, "phrases": phrases, "words": words})


def locale_files(path: Path, source: Source) -> Iterator[tuple[str, Path]]:
    """Each language for which `locales/<language>/` has a file of the ruleset's name, and that file."""
    for folder in dict.fromkeys([*([places.RULESETS] if _ships(path, source) else []), path.absolute().parent]):
        try:
            languages = sorted(os.listdir(folder / "locales"))
        except OSError:
            continue
        for language in languages:
            file = folder / "locales" / language / f"{path.stem}.yaml"
            if os.path.isfile(file):
                yield language_tag(language), file if folder == places.RULESETS else _beside(path, file)


def _beside(path: Path, file: Path) -> Path:
    return path.parent / file.relative_to(path.absolute().parent)


def _ships(path: Path, source: Source) -> bool:
    """An unchanged copy counts, so that a checkout's files are translated by an installed package too."""
    original = shipped().get(path.stem)
    try:
        return original is not None and (original == path or read_source(original, source.name).text == source.text)
    except RulesetError:
        return False
