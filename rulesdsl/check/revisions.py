"""Tells what later layers have made of an entry, so that words written about it are not shown once they are untrue."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from rulesdsl.check.context import Context
from rulesdsl.diagnostics import Span
from rulesdsl.program import ir
from rulesdsl.program.model import DREW, ELIMINATED, ROUND_ENDED, SETUP, TURN, TURN_ENDED, Program
from rulesdsl.program.walk import statements
from rulesdsl.source.schema import ACCEPTED
from rulesdsl.source.tree import Entry, Map, Path, as_data, entry_at, words_in

# Keys that change how an entry reads or where it stands, and not what it does.
_WORDING = ("about", "name", "log", "ask", "aliases", "before", "after", ACCEPTED)
# Keys that change when an action can be taken, and leave it the same action.
_LIMITS = ("require", "args", "allows", "default")


@dataclass
class Revision:
    """What has happened to some entries: whether they no longer do as was said, and which layers have a say in them.

    `old_numbers` are the values that the parameters which they read have lost.
    """

    void: bool = False
    layers: set[int] = field(default_factory=set)
    old_numbers: set[str] = field(default_factory=set)

    def __or__(self, other: "Revision") -> "Revision":
        return Revision(self.void or other.void, self.layers | other.layers, self.old_numbers | other.old_numbers)

    def contradicts(self, prose: str) -> bool:
        return self.void or not self.old_numbers.isdisjoint(re.findall(r"\d+", prose.replace(",", "")))


class Revisions:
    """The changes in one stack. Each is judged from a `writer`, a place whose layer may not know of it."""

    def __init__(self, context: Context, program: Program) -> None:
        self._context, self._tree = context, context.tree
        rules = [entry for _, entry in self._tree.section("rules").each()]
        self._in_play = _in_play(
            program, {each.body.prose("instead_of") for each in rules if not each.body.scalar("when")}
        )
        # For each rule, the places of those that run instead of it or next to it.
        self._neighbours: defaultdict[Path, list[Span]] = defaultdict(list)
        for rule in rules:
            for key in ("instead_of", "before", "after"):
                self._neighbours["rules", rule.body.prose(key)].append(rule.key.span)
        self._reads = cache(lambda name: [(each, set(words_in(each.value))) for each in self._versions(name)])

    def of(self, path: Path, writer: Span, with_params: bool = False) -> Revision:
        """What became of the entry at a path. Parameters count only for prose, since a template shows their values."""
        entry, removed = entry_at(self._tree, path), self._context.merged.removed
        cuts = [span for gone, span in removed.items() if gone[: len(path)] == path[: len(gone)]]
        found = Revision(layers=self._unknown(writer, cuts))
        if entry is None or (path[0] in ("rules", "actions") and path[:2] not in self._in_play):
            found.void = True
        if entry is None:
            return found
        if path[0] == "formulas":
            return found | self._through(path[1], writer, with_params)
        if path[0] == "params":
            return found | self._param(entry, writer)
        for keys, leaf in _leaves(entry):
            if changers := self._unknown(writer, [leaf.key.span] if _differs(leaf) else []):
                found |= Revision(not keys or keys[0] not in _LIMITS, changers)
            for word in words_in(leaf.value) if keys[:1] != ("require",) or with_params else ():
                found |= self._through(word, writer, with_params)
        return found | Revision(layers=self._unknown(writer, self._neighbours.get(path, ())))

    def _through(self, word: str, writer: Span, with_params: bool) -> Revision:
        """What became of a formula or parameter, and of those that it reads. Only its own replacement makes it void."""
        params = self._tree.section("params").entries
        found, words, pending = Revision(), {word}, [word]
        while pending:
            name = pending.pop()
            if with_params and name in params:
                found |= self._param(params[name], writer)
            for each, reads in self._reads(name):
                if changers := self._unknown(writer, [each.key.span] if _differs(each) else []):
                    found |= Revision(name == word and "base" not in reads, changers)
                pending += reads - words
                words |= reads
        return found

    def _param(self, entry: Entry, writer: Span) -> Revision:
        known = [each for each in entry.history() if not self._unknown(writer, [each.key.span])]
        if not known or as_data(known[-1].value) == as_data(entry.value):
            return Revision()
        return Revision(False, self._unknown(writer, [entry.key.span]), {str(as_data(known[-1].value))})

    def _versions(self, formula: str) -> list[Entry]:
        entry = entry_at(self._tree, ("formulas", formula))
        return entry.history() if entry else []

    def _unknown(self, writer: Span, places: Iterable[Span]) -> set[int]:
        """The layers of those places that the writer's layer does not extend. A bot file changes no rule."""
        context, layers = self._context, self._context.merged.layers
        # A setting comes after every file, and belongs to the last layer.
        found = {min(context.load_order(each), len(layers) - 1) for each in places if not context.knows(writer, each)}
        return {at for at in found if at >= 0 and not layers[at].is_bot}


def _leaves(entry: Entry, keys: Path = ()) -> Iterator[tuple[Path, Entry]]:
    """The values under an entry that bear on play, each with the keys that lead to it."""
    if not isinstance(entry.value, Map):
        yield keys, entry
        return
    for key, inner in entry.value.each():
        if key not in _WORDING:
            yield from _leaves(inner, (*keys, key))


def _differs(entry: Entry) -> bool:
    return entry.earlier is None or str(as_data(entry.earlier.value)).split() != str(as_data(entry.value)).split()


def _in_play(program: Program, replaced: set[str]) -> set[Path]:
    """The rules and actions that a game can come to."""
    found: set[Path] = set()
    reached = {SETUP, TURN, TURN_ENDED, ROUND_ENDED}
    pending = list(reached)
    while pending:
        routine, next_ones = program.routines[pending.pop()], set[int]()
        found.add((f"{routine.kind}s", routine.name))
        skipped: set[int] = set()
        for statement in statements(routine.body):
            match statement:
                case _ if id(statement) in skipped:
                    pass
                case ir.RunRule(rule, body) if program.rules[rule].name in replaced:
                    skipped.update(map(id, statements(body)))
                case ir.RunRule(rule):
                    found.add(("rules", program.rules[rule].name))
                case ir.Fire(event):
                    next_ones.add(event)
                case ir.Ask(decision):
                    next_ones.update(program.actions[each].routine for each in program.decisions[decision].offers)
                case ir.Draw():
                    next_ones.update((DREW, *range(program.first_card, len(program.routines))))
                case ir.Eliminate():
                    next_ones.add(ELIMINATED)
        pending += next_ones - reached
        reached |= next_ones
    return found
