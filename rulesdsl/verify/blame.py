"""Points a run-time error at the line of the author's own files that is nearest its cause, and says why it came."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, takewhile

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, Note, Span
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import Fault, Typed
from rulesdsl.loading import Loaded
from rulesdsl.program.walk import Node
from rulesdsl.verify.authorship import ships
from rulesdsl.verify.dead_ends import INHERITED_HINT, DeadEnd
from rulesdsl.verify.endless_turns import MANY_MOVES, EndlessTurn
from rulesdsl.verify.suspects import Suspects
from rulesdsl.verify.tracing import Replay, WriteTrace, is_mark


def blame(loaded: Loaded, naming: Naming, fault: Fault, replay: Replay, players: Sequence[str] = ()) -> Diagnostic:
    """`replay` plays the failing turn again, as it is told to, and between `players` if those are not the game's."""
    with limits.deep_stack():
        traced = WriteTrace(loaded.compiled.program, players or naming.players, fault)
        traced.run(replay)
        inquiry = _Inquiry(loaded, traced, fault)
        culprit = next(inquiry.suspects.own(inquiry.places()), fault.span)
    shown = fault if fault.code == "limit" else traced.fault or fault
    shown.chain = [(words, span) for words, span in shown.chain if not is_mark(words)]
    found = (naming if shown is fault else traced.naming).diagnostic(shown)
    notes = [note for note in inquiry.notes if note.span != culprit or fault.code != "invariant"]
    found = replace(found, notes=(*notes, *found.notes), hint=inquiry.hint or found.hint)
    if culprit == found.span:
        return found
    origin = Note(f"{'it requires' if fault.code == 'invariant' else 'raised at'} `{found.span.text}`", found.span)
    return replace(found, span=culprit, notes=(origin, *found.notes))


class _Inquiry:
    """Lists the places that may be to blame for one fault. `notes` and `hint` are what it learns on the way."""

    def __init__(self, loaded: Loaded, traced: WriteTrace, fault: Fault) -> None:
        self.loaded, self.traced, self.raised_at = loaded, traced, fault.span
        self.fault = full = traced.fault or fault
        self.trail = [fault.span, *(span for _, span in full.chain if span)]
        phrases = [full.message, *(phrase for phrase, _ in (*full.chain, *fault.chain))]
        values = [part for phrase in phrases for part in phrase if isinstance(part, Typed) and part.type.kind == "row"]
        self.suspects = Suspects(loaded, traced, [(each.type.row, each.value) for each in values if each.value >= 0])
        self.notes: list[Note] = []
        self.hint = ""

    def places(self) -> Iterator[Span]:
        suspects, code = self.suspects, self.suspects.code
        yield from self._by_kind()
        yield from suspects.along(self.trail)
        yield from suspects.guards(self.traced.actions)
        yield from suspects.writers(code.fields(node for span in self.trail for node in code.at[span]))
        yield from self.trail
        # What ships is sound by itself, so something in these files is the cause, however far away.
        if not any(self.raised_at.source in layer.sources and not ships(layer) for layer in self.loaded.merged.layers):
            yield from suspects.anything()

    def _by_kind(self) -> Iterator[Span]:
        suspects, traced, program = self.suspects, self.traced, self.suspects.program
        stuck = next((each for each in program.decisions if self.raised_at == each.defaults[-1].span), None)
        if self.fault.code == "invariant":
            return self._breach()
        if self.fault.code == "no-default" and stuck and traced.fault and traced.s:
            dead_end = DeadEnd(suspects, traced.naming, traced.s, stuck, traced.fault)
            self.notes, self.hint = dead_end.notes, INHERITED_HINT * (self.raised_at.source not in suspects.sources)
            return dead_end.places()
        if self.fault.code == "limit" and traced.s and len(traced.moves) >= MANY_MOVES:
            endless = EndlessTurn(suspects, traced.naming, traced.s, list(traced.moves))
            self.notes, self.hint = endless.notes, endless.hint
            return endless.places(self.trail)
        is_head = self.raised_at in [each.span for each in program.routines] + [each.span for each in program.decisions]
        return iter(() if is_head else (self.raised_at,))

    def _breach(self) -> Iterator[Span]:
        """The write after which the invariant no longer held, and then those that failed to put it right."""
        suspects, invariant, breaking = self.suspects, self.traced.invariant, self.traced.breaking_write()
        reads: Sequence[Node] = (invariant.loop, invariant.holds) if invariant else ()
        fields = suspects.code.fields(reads)
        since = list(self.traced.writes)[::-1][: self.traced.unchecked]
        recent = [write for write in since if write.field in fields]
        if breaking:
            self.notes.append(Note(f"it held until `{breaking.trail[0].text}`", breaking.trail[0]))
            yield from suspects.statements_of(breaking.trail)
            later = takewhile(lambda write: write is not breaking, since)
            yield from (span for each in later if each.field in fields for span in suspects.statements_of(each.trail))
            recent = [breaking, *recent]
        yield self.raised_at
        for write in recent[:1]:
            yield from chain(suspects.guards(write.actions), suspects.along(write.trail))
        yield from (span for write in recent for span in suspects.statements_of(write.trail))
        for write in recent[1:]:
            yield from chain(suspects.guards(write.actions), suspects.along(write.trail))
        yield from suspects.inputs(reads)
        yield from suspects.removed("rules")
        yield from suspects.writers(fields)
