"""What to call a ruleset with its layers and settings, and the rows that results are counted by."""

from collections.abc import Iterable

from rulesdsl.engine.compiled import Compiled
from rulesdsl.program.model import Program
from rulesdsl.study.words import StudyPhrases, capitalised

Settings = tuple[tuple[str, str], ...]


def row_names(program: Program, type: str) -> list[str]:
    rows = program.rows[type]
    texts = program.tables[rows.columns["name"].table][: len(rows.ids)]
    return [program.texts[text] for text in texts if isinstance(text, int)]


def title(compiled: Compiled, settings: Settings, as_typed: bool = True) -> str:
    """The ruleset's name with all that is stacked on it or set."""
    say, last = StudyPhrases(compiled.lang), dict(settings).items()
    extras = [*compiled.added_layers, *(typed([each]) if as_typed else spoken(compiled, [each]) for each in last)]
    return say("with", name=compiled.program.name, extras=say.series(extras)) if extras else compiled.program.name


def typed(settings: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{name}={value}" for name, value in settings)


def spoken(compiled: Compiled, settings: Iterable[tuple[str, str]]) -> str:
    """Settings for a reader who has not seen the rules' text, such as "Boardwalk price 500"."""
    parts = (f"{setting_label(compiled, name)} {value_label(compiled, value)}" for name, value in settings)
    return StudyPhrases(compiled.lang)("comma").join(parts)


def setting_label(compiled: Compiled, name: str) -> str:
    return capitalised(" ".join(_label(compiled.program, word) for word in name.split(".")))


def value_label(compiled: Compiled, value: str) -> str:
    return StudyPhrases(compiled.lang)(value) if value in ("true", "false") else _label(compiled.program, value)


def _label(program: Program, word: str) -> str:
    for type, rows in program.rows.items():
        if type != "player" and word in rows.ids:
            return row_names(program, type)[rows.ids.index(word)]
    return word.replace("_", " ")
