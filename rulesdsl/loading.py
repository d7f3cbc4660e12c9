"""From files or text to a ruleset that can be played: the stages of the front end, in order."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from rulesdsl import limits
from rulesdsl.check.build import build
from rulesdsl.check.context import Context
from rulesdsl.check.scenarios import check_query, check_scenario
from rulesdsl.diagnostics import Diagnostic, Report, RulesetError, Source, Span, suggest
from rulesdsl.engine.compiled import Compiled
from rulesdsl.program import ir
from rulesdsl.program.model import Param
from rulesdsl.program.scenario import Scenario
from rulesdsl.program.stack import Stack
from rulesdsl.source.accepted import sift_warnings
from rulesdsl.source.decode import whole_file
from rulesdsl.source.files import Files
from rulesdsl.source.layers import SETTINGS, Layers
from rulesdsl.source.locales import language_tag
from rulesdsl.source.merge import Merged, merge
from rulesdsl.source.translate import Translated, languages, translate
from rulesdsl.source.tree import Entry, Scalar, half_width

# Checking a language costs as much as checking the ruleset.
_MOST_LANGUAGES = 64

OBJECTS_PER_COLLECTION = 200_000


@dataclass(frozen=True)
class Recipe:
    """What to load, as the command line says it. With `text`, `ruleset` is only what messages call it.

    `texts` has the path and the text of each layer, part or translation that is not to be read from disk.
    """

    ruleset: str
    layers: tuple[str, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()
    text: str | None = None
    texts: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, eq=False)
class Loaded:
    """A ruleset, and what the checker knew of it, which the tools for authors read."""

    compiled: Compiled
    context: Context
    origin: Recipe | Stack

    @property
    def merged(self) -> Merged:
        return self.context.merged

    def scenario(self, name: str) -> tuple["Loaded", Scenario]:
        """One of the main file's scenarios, and the ruleset as that scenario's own layers and params make it."""
        entry = self.merged.tree.section("scenarios").entries[name]
        changes = entry.body.nodes("with") or entry.body.section("params").entries
        loaded = load(self.origin, entry) if changes else self
        with limits.deep_stack():
            return loaded, check_scenario(loaded.context, loaded.compiled.program, name, entry)

    @property
    def scenario_names(self) -> list[str]:
        return list(self.merged.tree.section("scenarios").entries)


class _TranslatedContext(Context):
    def __init__(self, translated: Translated, report: Report) -> None:
        super().__init__(translated.merged, report)
        self.words = translated.words
        self._phrases = translated.phrases

    def text(self, text: str) -> int:
        return super().text(self._phrases.get(half_width(text).strip(), text))


@contextmanager
def _few_collections() -> Iterator[None]:
    """Nearly all that loading makes lives on, and searching it for garbage would take more than linear time."""
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and max(usual[0], OBJECTS_PER_COLLECTION))
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def _reporting(report: Report, name: str) -> Iterator[None]:
    """Raise every diagnostic together if there is an error among them."""
    try:
        with limits.deep_stack(), _few_collections():
            yield
    except RulesetError as error:
        report.add(*error.diagnostics)
    except RecursionError:
        report.error("limit", f"this nests deeper than the limit of {limits.CHAIN_DEPTH:,}", whole_file(name))
    if report.errors:
        raise RulesetError(*report.in_order())


def load(
    origin: Recipe | Stack, scenario: Entry | None = None, *, lang: str | None = None, bots: Sequence[str] = ()
) -> Loaded:
    """Read, merge and check, with the texts in `lang` where they have it. A `RulesetError` holds every mistake."""
    tag = None if lang is None else language_tag(lang)
    report = Report()
    layers = Layers(report, Files(origin.texts if isinstance(origin, Recipe) else ()))
    with _reporting(report, origin.ruleset if isinstance(origin, Recipe) else origin.files[origin.main].name):
        _gather(layers, origin)
        settings: list[tuple[str, str | Scalar]] = list(origin.settings)
        if scenario:
            for name in scenario.body.scalars("with"):
                layers.add_beside(name, layers.loaded[layers.main].path, (layers.main,))
            settings += [
                (key, each.value)
                for key, each in scenario.body.section("params").each()
                if isinstance(each.value, Scalar)
            ]
        merged = merge(layers.with_settings(settings), layers.main, report)
        context = Context(merged, report) if tag is None else _TranslatedContext(translate(merged, tag, report), report)
        _check_settings(context, settings)
        program = build(context)
        sift_warnings(merged.layers, report)
    stack, query = layers.stack(origin.settings), partial(_query, context)
    compiled = Compiled(program, stack, tuple(report.in_order()), query, tag, added_layers=_added(context.merged))
    return Loaded(compiled, context, origin)


def _added(merged: Merged) -> tuple[str, ...]:
    """The titles of the layers that are stacked on the main one, less those that another of them extends."""
    rules = {at: each for at, each in enumerate(merged.layers) if not each.is_bot and each.source.name != SETTINGS}
    extended = {parent for layer in rules.values() for parent in layer.parents}
    added = [layer for at, layer in rules.items() if at > merged.layers.index(merged.main) and at not in extended]
    return tuple(layer.tree.prose("name") or PurePath(layer.source.name).stem for layer in added)


def check_translations(loaded: Loaded) -> list[Diagnostic]:
    """The errors that loading the ruleset in each of its languages would raise."""
    found: dict[Diagnostic, None] = {}
    name, langs = loaded.merged.main.source.name, languages(loaded.merged.layers)
    if len(langs) > _MOST_LANGUAGES:
        return [Diagnostic("limit", f"this has more than the limit of {_MOST_LANGUAGES} languages", whole_file(name))]
    for lang in langs:
        report = Report()
        with suppress(RulesetError), _reporting(report, name):
            build(_TranslatedContext(translate(loaded.merged, lang, report), report))
        found |= dict.fromkeys(each for each in report.in_order() if each.severity == "error")
    return list(found)


def _gather(layers: Layers, origin: Recipe | Stack) -> None:
    if isinstance(origin, Stack):
        layers.restore(origin)
        return

    def add_main() -> int:
        name, text = origin.ruleset, origin.text
        layers.main = layers.add_named(name) if text is None else layers.add_text(text, name)
        return layers.main

    def add_layer(name: str) -> int:
        return layers.add_named(name, (layers.main,) if layers.loaded else ())

    layers.add_all([add_main, *(partial(add_layer, name) for name in origin.layers)])


def _check_settings(context: Context, settings: Sequence[tuple[str, str | Scalar]]) -> None:
    params, given = context.tree.section("params").entries, dict(settings)
    for name, value in settings:
        if params[name].earlier is None:
            hint = suggest(
                name, [key for key, entry in params.items() if key not in given or entry.earlier], "parameters"
            )
            span = value.span if isinstance(value, Scalar) else Span(Source(SETTINGS, f"{name}={value}"), 0, len(name))
            context.report.error("unknown-name", f"there is no parameter `{name}` to set", span, hint)
            # That nothing reads it is the same mistake.
            context.used.add(("param", name))


def _query(context: Context, text: str, players: Sequence[str], params: Sequence[Param]) -> tuple[ir.Expr, int]:
    with limits.deep_stack():
        return check_query(context, text, players, params)
