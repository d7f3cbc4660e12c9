"""What `validate` found, as text, as JSON and as GitHub's annotations."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from rulesdsl.diagnostics import listed, printable
from rulesdsl.source.layers import SETTINGS
from rulesdsl.verify.findings import Finding
from rulesdsl.verify.suite import log_lines
from rulesdsl.verify.validation import Covered, Place, Validation

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sequel(finding: Finding) -> str:
    """What follows the diagnostic: the log of the scenario that failed, or a scenario to paste."""
    lines = list(log_lines(finding.log))
    if finding.scenario:
        fails = "in the same way" if finding.diagnostic.severity == "error" else "for as long as the moves gain"
        lines += [f"Add this to the file's scenarios, and `monorules test` fails {fails}:", "", finding.scenario]
    return printable("\n".join(lines))


def verdict(result: Validation, strict: bool) -> str:
    counts = [some(count, severity) for severity in ("error", "warning") if (count := result.count(severity))]
    if not result.ok(strict):
        reason = "" if result.count("error") else " (--strict)"
        return printable(f"failed: {result.ruleset}: {' and '.join(counts)}{reason}")
    said = [*_tried(result.covered), *_not_tried(result.covered), *counts]
    return printable(f"ok: {result.ruleset}: {'; '.join(said)}")


def _tried(covered: Covered) -> Iterator[str]:
    if covered.seed is None:
        yield "static checks only"
        return
    yield f"{some(covered.scenarios, 'scenario')} passed" if covered.scenarios else "no scenarios"
    if covered.games:
        yield (
            f"{some(covered.turns, 'turn')} in {some(covered.games, 'game')} of {_players(covered.players)}"
            f" ({covered.late_starts:,} from late positions, {covered.ended:,} played to the end, seed {covered.seed})"
        )
    if covered.parts:
        yield f"its own rules, actions and cards that ran: {covered.ran} of {covered.parts}"


def _players(counts: Sequence[int]) -> str:
    *others, last = counts
    if len(others) > 1 and last - others[0] == len(others):
        return f"{others[0]} to {last} players"
    return f"{', '.join(map(str, others))} and {last} players" if others else some(last, "player")


def _not_tried(covered: Covered) -> Iterator[str]:
    def places(some_places: Sequence[Place]) -> str:
        return ", ".join(f"`{each.text}` ({each.file}:{each.line})" for each in some_places)

    if covered.usual_turns:
        share = f"1/{covered.usual_turns // max(1, covered.turns):,} of the usual {covered.usual_turns:,} turns"
        yield f"without native code this is only about {share} ({covered.not_native})"
    if covered.never_chosen:
        yield f"no bot ever chose {listed(covered.never_chosen, 'or', len(covered.never_chosen))}"
    if covered.never_held:
        yield f"never held in play: {places(covered.never_held)}"
    if covered.always_held:
        yield f"always held in play: {places(covered.always_held)}"
    if covered.unconfirmed:
        yield f"would fail with holdings that no game reached: {places(covered.unconfirmed)}"
    if covered.misfit_bots:
        yield f"the further bots that ship were left out after failing at {places(covered.misfit_bots)}"
    if covered.accepted:
        yield f"{some(covered.accepted, 'warning')} from play accepted"


def as_json(results: Sequence[Validation], strict: bool) -> dict[str, Any]:
    return {
        "ok": all(result.ok(strict) for result in results),
        "diagnostics": [_entry(finding) for result in results for finding in result.findings],
        "rulesets": [{"ruleset": each.ruleset, "ok": each.ok(strict), **asdict(each.covered)} for each in results],
    }


def _entry(finding: Finding) -> dict[str, Any]:
    found = finding.diagnostic
    notes = [
        {"text": text, "file": span and span.source.name, "line": span and span.line} for text, span in found.notes
    ]
    keys = ("severity", "code", "message", "file", "line", "column", "hint")
    return {key: getattr(found, key) for key in keys} | {"notes": notes, "scenario": finding.scenario or None}


def annotation(finding: Finding) -> str:
    found = finding.diagnostic
    notes = [f"{text} ({span.place})" if span else text for text, span in found.notes]
    message = printable("\n".join(filter(None, [found.message, *notes, found.hint, sequel(finding)])))
    place = f"file={printable(found.file).translate(_IN_PROPERTY)},line={found.line},col={found.column},"
    if not os.path.isfile(found.file):
        # A setting or a ruleset that ships is no file of the repository, so the message says where it is.
        place, message = (
            "",
            printable(
                f"{found.file} {found.span.text}: {message}"
                if found.file == SETTINGS
                else f"{found.span.place}: {message}"
            ),
        )
    return f"::{found.severity} {place}title={found.code}::{message.translate(_IN_MESSAGE)}"
