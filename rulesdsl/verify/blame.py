"""Points a run-time error at the line of the author's own files that is nearest its cause."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rulesdsl.diagnostics import Diagnostic, Note, Span
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import Fault, Typed
from rulesdsl.loading import Loaded
from rulesdsl.program import ir
from rulesdsl.program.model import Decision
from rulesdsl.program.walk import Node, statements
from rulesdsl.verify.authorship import own_sources, ships
from rulesdsl.verify.causes import CodeIndex, tests_of
from rulesdsl.verify.tracing import FieldWrite, Replay, WriteTrace, is_mark, trace, written_by


def blame(loaded: Loaded, naming: Naming, fault: Fault, replay: Replay, players: Sequence[str] = ()) -> Diagnostic:
    """`replay` plays the failing turn again, as it is told to, and between `players` if those are not the game's."""
    again = Naming(naming.interpreter, players or naming.players)
    traced = trace(again, fault, replay)
    full = traced.fault or fault
    culprit = next(_Suspects(loaded, traced, full, fault.span).nearest_first(), fault.span)
    shown = fault if fault.code == "limit" else full
    shown.chain = [(words, span) for words, span in shown.chain if not is_mark(words)]
    found = (naming if shown is fault else again).diagnostic(shown)
    if culprit == found.span:
        return found
    origin = Note(f"{'it requires' if fault.code == 'invariant' else 'raised at'} `{found.span.text}`", found.span)
    return replace(found, span=culprit, notes=(origin, *found.notes))


class _Suspects:
    def __init__(self, loaded: Loaded, traced: WriteTrace, fault: Fault, raised_at: Span) -> None:
        self.loaded, self.traced, self.fault, self.raised_at = loaded, traced, fault, raised_at
        self.program, self.sources = loaded.compiled.program, own_sources(loaded)
        self.code = CodeIndex(self.program)
        self.actions = {action.name: action for action in self.program.actions}
        self.trail = [raised_at, *(span for _, span in fault.chain if span)]
        phrases = [fault.message, *(phrase for phrase, _ in fault.chain)]
        values = [part for phrase in phrases for part in phrase if isinstance(part, Typed) and part.type.kind == "row"]
        self.rows = [(value.type.row, value.value) for value in values if value.value >= 0]

    def nearest_first(self) -> Iterator[Span]:
        return (span for span in self._all() if span.source in self.sources)

    def _all(self) -> Iterator[Span]:
        decision = next((each for each in self.program.decisions if self._is_about(each)), None)
        if self.fault.code == "invariant":
            yield from self._breach()
        elif decision and self.fault.code == "no-default":
            yield from self._dead_end(decision)
        elif decision:
            yield from self._circle(decision)
        elif not any(self.raised_at == routine.span for routine in self.program.routines):
            yield self.raised_at
        yield from self._along(self.trail)
        yield from self._guards(self.traced.actions)
        yield from self._writers(self.code.fields(node for span in self.trail for node in self.code.at[span]))
        yield from self.trail
        if any(layer.source is self.raised_at.source and not ships(layer) for layer in self.loaded.merged.layers):
            return
        # What ships is sound by itself, so something in these files is the cause, however far away.
        yield from self.loaded.merged.removed.values()
        yield from (span for write in reversed(self.traced.writes) for span in write.trail)
        yield from (entry.key.span for _, entry in self.loaded.merged.tree.section("params").each())

    def _is_about(self, decision: Decision) -> bool:
        return self.raised_at in (decision.span, *(line.span for line in decision.defaults[-1:]))

    def _along(self, trail: Iterable[Span]) -> Iterator[Span]:
        """From the innermost outwards: each statement or call, and then what went into it."""
        for span in trail:
            if nodes := self.code.at[span]:
                yield span
                yield from self._inputs(nodes)

    def _inputs(self, roots: Iterable[Node]) -> Iterator[Span]:
        params = self.loaded.merged.tree.section("params").entries
        for node in self.code.inputs(roots):
            if isinstance(node, ir.Const) and node.span.text in params:
                yield params[node.span.text].value.span
            elif isinstance(node, ir.Lookup):
                yield from self._cells(node.table)
            if not isinstance(node, ir.Loop | ir.Range):
                yield node.span

    def _cells(self, table: int) -> Iterator[Span]:
        """A column's cells in the rows that the error speaks of."""
        for type, row in self.rows:
            rows = self.loaded.context.rows[type]
            for name, column in rows.columns.items():
                if column.table == table and name != "name" and row < len(rows.entries):
                    entry = rows.entries[row]
                    yield entry.body.entries.get(name, entry.history()[0]).key.span

    def _guards(self, actions: Iterable[str]) -> Iterator[Span]:
        """What let these actions be taken: their requirements, and those that were removed."""
        for name in actions:
            yield from self._removed("actions", name)
            yield from self._inputs(tests_of(self.actions[name]))

    def _removed(self, *start: str) -> Iterator[Span]:
        return (span for path, span in self.loaded.merged.removed.items() if path[: len(start)] == start)

    def _writes(self, fields: set[int]) -> list[FieldWrite]:
        return [write for write in reversed(self.traced.writes) if write.field in fields]

    def _writers(self, fields: set[int]) -> Iterator[Span]:
        """The statements that changed these fields in this turn, and then all that ever can."""
        yield from (span for write in self._writes(fields) for span in write.trail if self.code.at[span])
        for routine in self.program.routines:
            yield from (each.span for each in statements(routine.body) if fields.intersection(written_by(each)))

    def _breach(self) -> Iterator[Span]:
        invariant = next(each for each in self.program.invariants if each.holds.span == self.raised_at)
        reads: Sequence[Node] = (invariant.loop, invariant.holds)
        fields = self.code.fields(reads)
        since = list(self.traced.writes)[::-1][: self.traced.unchecked]
        recent = [write for write in since if write.field in fields]
        yield from (write.trail[0] for write in recent)
        yield from (span for write in recent for span in write.trail if self.code.at[span])
        yield self.raised_at
        for write in recent:
            yield from self._guards(write.actions)
            yield from self._along(write.trail)
        yield from self._inputs(reads)
        yield from self._removed("rules")
        yield from self._writers(fields)

    def _dead_end(self, decision: Decision) -> Iterator[Span]:
        yield self.raised_at
        yield from self._removed("decisions", decision.name)
        yield from self._guards(self.program.actions[line.action].name for line in decision.defaults)
        yield from self._inputs(line.loop for line in decision.defaults)

    def _circle(self, decision: Decision) -> Iterator[Span]:
        """A turn that does not end: the choice lines that give the same answer for ever, or else its action."""
        last = next((self.actions[name] for name, _ in self.traced.taken.most_common(1)), None)
        for line in decision.tactics + decision.defaults:
            if last and last.again and self.program.actions[line.action] is last:
                yield from (line.span, last.span, *self._guards([last.name]))
        yield from (span for span in self.trail if any(isinstance(node, ir.While) for node in self.code.at[span]))
