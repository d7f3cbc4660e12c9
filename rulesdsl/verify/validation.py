"""The three stages of `validate`: static checks, the file's scenarios, and the search in play."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from rulesdsl import limits, loading
from rulesdsl.diagnostics import Diagnostic, Note, RulesetError, Source, Span
from rulesdsl.loading import Loaded, Recipe
from rulesdsl.verify.authorship import own_parts, own_sources, ships
from rulesdsl.verify.coverage import Part
from rulesdsl.verify.effort import NATIVE_TURNS, Effort, Tables
from rulesdsl.verify.findings import Finding, Repeat
from rulesdsl.verify.scenarios import run_scenario

if TYPE_CHECKING:
    from rulesdsl.verify.search import Progress, Search

_NEVER = {"rule": "never ran", "action": "was never taken", "card": "was never drawn"}


@dataclass(frozen=True)
class Place:
    """Some of the author's text, and where it stands."""

    text: str
    file: str
    line: int


@dataclass
class Covered:
    """What was tried, and what was not.

    `parts` counts the file's own rules, actions and cards, and `ran` those of them that ran. `not_native` says why
    native code could not be used, and `usual_turns` is then what it would have played. `unconfirmed` has the places of
    failures that came only after the players' funds were changed, and `misfit_bots` of those that came only with
    shipped bots that nobody asked for.
    """

    scenarios: int = 0
    games: int = 0
    late_starts: int = 0
    ended: int = 0
    turns: int = 0
    players: list[int] = field(default_factory=list)
    parts: int = 0
    ran: int = 0
    seed: int | None = None
    native_turns: int = 0
    not_native: str | None = None
    usual_turns: int | None = None
    never_chosen: list[str] = field(default_factory=list)
    never_held: list[Place] = field(default_factory=list)
    always_held: list[Place] = field(default_factory=list)
    unconfirmed: list[Place] = field(default_factory=list)
    misfit_bots: list[Place] = field(default_factory=list)
    accepted: int = 0


@dataclass
class Validation:
    """All that `validate` found in one ruleset."""

    ruleset: str
    findings: list[Finding] = field(default_factory=list)
    covered: Covered = field(default_factory=Covered)

    def count(self, severity: str) -> int:
        return sum(each.diagnostic.severity == severity for each in self.findings)

    def ok(self, strict: bool) -> bool:
        return not self.count("error") and not (strict and self.findings)


def validate(
    recipe: Recipe, effort: Effort | None, progress: "Progress", repeat: Repeat, tell: Callable[[Finding], object]
) -> Validation:
    """`tell` is given each finding as it is made.

    Without an `effort` nothing is played. One that does not fit the ruleset is a `ValueError`.
    """
    result = Validation(recipe.ruleset)

    def add(findings: Iterable[Finding]) -> None:
        for finding in findings:
            result.findings.append(finding)
            tell(finding)

    try:
        named = loading.load(recipe)
        played = _with_bots(named, recipe, effort) if effort else named
    except RulesetError as error:
        add(map(Finding, error.diagnostics))
        return result
    exercised: set[tuple[str, str]] = set()
    with limits.deep_stack(), ExitStack() as stack:
        # The search begins its compile at once, which the other stages then overlap.
        tables = effort and Tables(played.compiled, effort)
        search = None
        if effort and tables and effort.games != 0:
            from rulesdsl.verify.search import Search

            search = stack.enter_context(closing(Search(played, named, effort, tables, repeat)))
        add(map(Finding, [*named.compiled.warnings, *loading.check_translations(named)]))
        scenarios = [(file, name) for file in _each_alone(named, recipe) for name in file.scenario_names]
        if effort is None:
            add(_unreadable(scenarios))
            return result
        add(_run_scenarios(scenarios, result, progress, exercised))
        if search:
            found = search.run(progress, has_failed=bool(result.count("error")))
            add(each for each in _unaccepted(found, search, result) if not _is_known(result, each.diagnostic))
            exercised |= search.exercised()
        # What the file extends has its own scenarios, and a further layer may rightly silence a rule of one that ships.
        sources = own_sources(played) & {*played.merged.main.sources, *_named_layers(played)}
        parts = own_parts(played, sources)
        idle = [part for part in parts if part[:2] not in exercised]
        covered = result.covered
        covered.parts, covered.ran, covered.seed = len(parts), len(parts) - len(idle), effort.seed
        if search:
            _count_play(search, covered)
        if search and not result.count("error"):
            _count_untried(search, covered, parts, sources)
            never = [_never_ran(part, covered.turns) for part in idle]
            never += [] if covered.ended else [_never_ended(played, covered.games, covered.turns)]
            add(_unaccepted(map(Finding, never), search, result))
    return result


def _with_bots(named: Loaded, recipe: Recipe, effort: Effort) -> Loaded:
    """The ruleset with the named bots. For more than a few games, also with those that ship for it, if they fit."""
    shipped = named.compiled.bot_files.names() if named.compiled.bot_files and effort.is_native else ()
    if shipped:
        with suppress(RulesetError, ValueError):
            return loading.load(recipe, bots=[*effort.bots, *shipped])
    return loading.load(recipe, bots=effort.bots) if effort.bots else named


def _unaccepted(findings: Iterable[Finding], search: "Search", result: Validation) -> Iterator[Finding]:
    for finding in findings:
        if search.accepted.covers(finding.diagnostic):
            result.covered.accepted += 1
        else:
            yield finding


def _each_alone(loaded: Loaded, recipe: Recipe) -> Iterator[Loaded]:
    """A file's scenarios were written for that file, and a layer or a setting on top may rightly change their end."""
    if not recipe.layers and not recipe.settings:
        yield loaded
        return
    for alone in (replace(recipe, layers=(), settings=()), *map(Recipe, recipe.layers)):
        with suppress(RulesetError):
            yield loading.load(alone)


def _unreadable(scenarios: Sequence[tuple[Loaded, str]]) -> Iterator[Finding]:
    for file, name in scenarios:
        try:
            file.scenario(name)
        except RulesetError as error:
            yield from (Finding(each) for each in error.diagnostics if each.severity == "error")


def _run_scenarios(
    scenarios: Sequence[tuple[Loaded, str]], result: Validation, progress: "Progress", exercised: set[tuple[str, str]]
) -> Iterator[Finding]:
    for done, (file, name) in enumerate(scenarios):
        progress("scenario", done, len(scenarios))
        outcome = run_scenario(file, name)
        exercised |= outcome.exercised
        for failure in outcome.failures:
            if failure.code == "scenario" or not _is_known(result, failure):
                named = replace(failure, notes=(*failure.notes, Note(f"in the scenario `{name}`")))
                yield Finding(named, log=outcome.log if failure is outcome.failures[-1] else ())
    result.covered.scenarios = len(scenarios)


def _is_known(result: Validation, new: Diagnostic) -> bool:
    place = new.code, new.file, new.span.start
    return any(place == (old.code, old.file, old.span.start) for old, _, _ in result.findings)


def _place(span: Span) -> Place:
    return Place(span.text, span.source.name, span.line)


def _count_play(search: "Search", covered: Covered) -> None:
    campaign, hunt = search.campaign, search.hunt
    covered.games, covered.late_starts, covered.ended = campaign.games, campaign.late, campaign.ended
    covered.turns, covered.players = search.runner.turns, sorted(campaign.counts[: campaign.games])
    if hunt:
        covered.native_turns, covered.players = hunt.turns, sorted({*covered.players, *hunt.counts})
        covered.turns += hunt.turns
        covered.games += hunt.games
        covered.late_starts += hunt.late
        covered.ended += hunt.ended
    elif search.not_native and search.effort.is_native:
        covered.not_native, covered.usual_turns = search.not_native, NATIVE_TURNS * search.effort.rounds


def _count_untried(search: "Search", covered: Covered, parts: Sequence[Part], sources: frozenset[Source]) -> None:
    chosen = search.chosen_by_bots()
    covered.never_chosen = [part.name for part in parts if part.kind == "action" and part.name not in chosen]
    for span, holds in search.branches_not_taken():
        if span.source in sources:
            (covered.never_held if holds else covered.always_held).append(_place(span))
    covered.unconfirmed = list(map(_place, search.unconfirmed.values()))
    covered.misfit_bots = list(map(_place, search.misfit_bots.values()))
    covered.accepted += len(search.accepted_gains)


def _named_layers(loaded: Loaded) -> list[Source]:
    layers = loaded.merged.layers
    return [each for layer in layers[layers.index(loaded.merged.main) :] if not ships(layer) for each in layer.sources]


def _never_ran(part: Part, turns: int) -> Diagnostic:
    message = f"the {part.kind} `{part.name}` {_NEVER[part.kind]}, in any scenario or in {turns:,} turns of play"
    check = {"rule": "its `on` and `when`", "action": "its `during` and `require`", "card": "what draws from its deck"}
    hint = f"check {check[part.kind]}; if it is only rare, add a scenario that shows it"
    return Diagnostic("never-ran", message, part.span, hint, severity="warning")


def _never_ended(loaded: Loaded, games: int, turns: int) -> Diagnostic:
    main = loaded.merged.main
    first = next((entry.key.span for _, entry in main.tree.each()), Span(main.source, 0, 0))
    message = f"no game ended, of {games} with {turns:,} turns in all"
    hint = "a game ends by `win`, or when nobody is left; check that some rule can come to that"
    return Diagnostic("never-ended", message, first, hint, severity="warning")
