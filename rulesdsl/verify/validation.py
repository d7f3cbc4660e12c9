"""The three stages of `validate`: static checks, the file's scenarios, and playouts."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulesdsl import limits, loading
from rulesdsl.diagnostics import Diagnostic, Note, RulesetError, Source, Span
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import Watcher
from rulesdsl.loading import Loaded, Recipe
from rulesdsl.verify.authorship import own_parts, own_sources, ships
from rulesdsl.verify.blame import blame
from rulesdsl.verify.campaign import Campaign, Effort, Found
from rulesdsl.verify.coverage import Part
from rulesdsl.verify.playouts import players_in
from rulesdsl.verify.reproductions import Reproducer
from rulesdsl.verify.scenario_text import scenario_text
from rulesdsl.verify.scenarios import run_scenario
from rulesdsl.verify.shrink import Shrinker
from rulesdsl.verify.tracing import identity

_MOST_FAILURES = 3
_NEVER = {"rule": "never ran", "action": "was never taken", "card": "was never drawn"}

# Is told what is being done, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], object]
# Words the command that repeats a game, from its number of players, its bots and its seed.
Repeat = Callable[[int, Sequence[str], int], str]


class Finding(NamedTuple):
    """`scenario` is the YAML of one that fails in this way, and `log` what a failing scenario's game said."""

    diagnostic: Diagnostic
    scenario: str = ""
    log: tuple[str, ...] = ()


@dataclass
class Covered:
    """`parts` counts the file's own rules, actions and cards, and `ran` those of them that ran."""

    scenarios: int = 0
    games: int = 0
    late_starts: int = 0
    ended: int = 0
    turns: int = 0
    players: list[int] = field(default_factory=list)
    parts: int = 0
    ran: int = 0
    seed: int | None = None


@dataclass
class Validation:
    ruleset: str
    findings: list[Finding] = field(default_factory=list)
    covered: Covered = field(default_factory=Covered)

    def count(self, severity: str) -> int:
        return sum(each.diagnostic.severity == severity for each in self.findings)

    def ok(self, strict: bool) -> bool:
        return not self.count("error") and not (strict and self.findings)


def validate(recipe: Recipe, effort: Effort | None, progress: Progress, repeat: Repeat) -> Validation:
    """Without an `effort` nothing is played. One that does not fit the ruleset is a `ValueError`."""
    try:
        loaded = loading.load(recipe)
    except RulesetError as error:
        return Validation(recipe.ruleset, [Finding(each) for each in error.diagnostics])
    static = [*loaded.compiled.warnings, *loading.check_translations(loaded)]
    result = Validation(recipe.ruleset, [Finding(each) for each in static])
    with limits.deep_stack():
        scenarios = [(file, name) for file in _each_alone(loaded, recipe) for name in file.scenario_names]
        if effort is None:
            result.findings += _unreadable(scenarios)
        else:
            campaign = Campaign(loaded, effort)
            exercised = _run_scenarios(scenarios, result, progress)
            _play(loaded, campaign, result, progress, repeat)
            _count(loaded, campaign, result, exercised | campaign.exercised)
    return result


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
    scenarios: Sequence[tuple[Loaded, str]], result: Validation, progress: Progress
) -> set[tuple[str, str]]:
    exercised: set[tuple[str, str]] = set()
    for done, (file, name) in enumerate(scenarios):
        progress("scenario", done, len(scenarios))
        outcome = run_scenario(file, name)
        exercised |= outcome.exercised
        for failure in outcome.failures:
            if failure.code == "scenario" or not _is_known(result, failure):
                named = replace(failure, notes=(*failure.notes, Note(f"in the scenario `{name}`")))
                result.findings.append(Finding(named, log=outcome.log if failure is outcome.failures[-1] else ()))
    result.covered.scenarios = len(scenarios)
    return exercised


def _is_known(result: Validation, new: Diagnostic) -> bool:
    place = new.code, new.file, new.span.start
    return any(place == (old.code, old.file, old.span.start) for old, _, _ in result.findings)


def _play(loaded: Loaded, campaign: Campaign, result: Validation, progress: Progress, repeat: Repeat) -> None:
    met, reproducer = set(), Reproducer(loaded)
    for found in campaign.run(lambda done: progress("game", done, campaign.effort.games)):
        fault = found.failure.fault
        if identity(fault) not in met:
            met.add(identity(fault))
            finding = _explained(loaded, reproducer, found, repeat)
            if not _is_known(result, finding.diagnostic):
                result.findings.append(finding)
        # Passing a limit is slow, so once is enough.
        if len(met) == _MOST_FAILURES or fault.code == "limit":
            break
    for fault in campaign.player.warnings.values():
        result.findings.append(Finding(replace(campaign.player.naming.diagnostic(fault), severity="warning")))


def _explained(loaded: Loaded, reproducer: Reproducer, found: Found, repeat: Repeat) -> Finding:
    fault, turns = found.failure.fault, found.failure.turns
    short = Shrinker(reproducer, found.failure).shortest()
    repro = short or list(reproducer.candidates(turns))[-1]

    def replay(naming: Naming, watcher: Watcher) -> None:
        if script := reproducer.script(repro, naming, watcher):
            script.run()

    count = players_in(turns[-1].state)
    diagnostic = blame(loaded, reproducer.naming(count), fault, replay, reproducer.naming(len(repro.players)).players)
    text = short and scenario_text(loaded, reproducer, short, fault, _title(diagnostic))
    if not text and found.seed is not None:
        bots = [loaded.compiled.program.rows["bot"].ids[bot] for bot in found.bots]
        again = Note(f"to repeat this game: {repeat(count, bots, found.seed)}")
        diagnostic = replace(diagnostic, notes=(*diagnostic.notes, again))
    return Finding(diagnostic, text or "")


def _title(diagnostic: Diagnostic) -> str:
    if diagnostic.code == "invariant" and (named := re.search(r"`(\w+)`", diagnostic.message)):
        return f"{named[1]} holds"
    return f"line {diagnostic.line} does not fail"


def _count(loaded: Loaded, campaign: Campaign, result: Validation, exercised: set[tuple[str, str]]) -> None:
    # What the file extends has its own scenarios, and a further layer may rightly silence a rule of one that ships.
    parts = own_parts(loaded, own_sources(loaded) & {loaded.merged.main.source, *_named_layers(loaded)})
    idle = [part for part in parts if part[:2] not in exercised]
    counts, turns = sorted(campaign.counts[: campaign.games]), campaign.player.turns
    result.covered = Covered(
        result.covered.scenarios,
        campaign.games,
        campaign.late,
        campaign.ended,
        turns,
        counts,
        len(parts),
        len(parts) - len(idle),
        campaign.effort.seed,
    )
    if campaign.games and not result.count("error"):
        result.findings += [Finding(_never_ran(part, turns)) for part in idle]
        if not campaign.ended:
            result.findings.append(Finding(_never_ended(loaded, campaign.games, turns)))


def _named_layers(loaded: Loaded) -> list[Source]:
    layers = loaded.merged.layers
    return [layer.source for layer in layers[layers.index(loaded.merged.main) :] if not ships(layer)]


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
