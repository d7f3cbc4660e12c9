"""Warns where a `when` reads a field that an earlier rule on the event assigns, and so sees the old value."""

from collections.abc import Iterator

from rulesdsl.check.lints.context import LintContext, warning
from rulesdsl.diagnostics import Diagnostic, Note, Span
from rulesdsl.program import ir
from rulesdsl.program.types import members
from rulesdsl.program.walk import statements, walk

# A field's id, and each rule that assigns it, with the place.
_Writes = dict[int, list[tuple[str, ir.Store]]]
_MOST_WRITERS = 8


def check(lint: LintContext) -> Iterator[Diagnostic]:
    rulebook, reads = lint.rulebook, _FieldsRead(lint)
    main = lint.context.load_order(lint.context.merged.main.tree.span)
    for trigger, listeners in rulebook.listeners.items():
        writes: dict[bool, _Writes] = {True: {}, False: {}}
        for alternatives in map(rulebook.with_replacements, listeners if len(listeners) > 1 else ()):
            own = {name: lint.layer_of(rulebook.entries[name]) >= main for name in alternatives}
            for name in alternatives:
                earlier = [each for each in (writes[True], writes[False] if own[name] else {}) if each]
                yield from _stale(lint, trigger, name, earlier, reads)
            for name in alternatives:
                for store in statements(rulebook.bodies.get(name, ())):
                    if (
                        isinstance(store, ir.Store)
                        and len(writes[own[name]].setdefault(store.field.id, [])) < _MOST_WRITERS
                    ):
                        writes[own[name]][store.field.id].append((name, store))


class _FieldsRead:
    """The fields that code reads, those of the formulas that it calls included."""

    def __init__(self, lint: LintContext) -> None:
        self._functions = lint.context.functions
        self._whens = lint.rulebook.whens
        self._known: dict[int, int] = {}
        self._equalities: dict[str, dict[str, object]] = {}

    def equalities(self, rule: str) -> dict[str, object]:
        """The unchanging things that a rule's `when` requires to have one value."""
        if rule not in self._equalities:
            self._equalities[rule] = dict(_equalities(self._whens.get(rule)))
        return self._equalities[rule]

    def each(self, code: ir.Expr) -> Iterator[tuple[int, Span]]:
        for node in walk(code):
            if isinstance(node, ir.Load):
                yield 1 << node.field.id, node.span
            elif isinstance(node, ir.Call):
                yield self._of(node.function), node.span

    def _of(self, function: int) -> int:
        if function not in self._known:
            fields = 0
            for bits, _ in self.each(self._functions[function].body):
                fields |= bits
            self._known[function] = fields
        return self._known[function]


def _stale(
    lint: LintContext, trigger: str, name: str, earlier: list[_Writes], reads: _FieldsRead
) -> Iterator[Diagnostic]:
    whens = lint.rulebook.whens
    for bits, span in reads.each(whens[name]) if name in whens and earlier else ():
        for writer, store in (each for field in members(bits) for writes in earlier for each in writes.get(field, ())):
            if not _apart(reads.equalities(name), reads.equalities(writer)):
                yield _warning(lint, trigger, name, span, writer, store)
                return


def _warning(lint: LintContext, trigger: str, name: str, read: Span, writer: str, store: ir.Store) -> Diagnostic:
    message = f"the `when` of `{name}` sees `{store.field.name}` as it was before `{writer}` assigns it"
    why = Note(f"every `when` on `{trigger}` is read before any rule runs")
    if lint.context.load_order(read) >= lint.context.load_order(store.span):
        hint = f"for the new value, test it with `if` in the `do`; for the old one, say `before: {writer}`"
        return warning("stale-when", message, read, hint, why, Note("it is assigned here", store.span))
    hint = f"assign it on an earlier event, or use `instead_of: {name}`; for the old value, say `after: {name}`"
    return warning("stale-when", message, store.span, hint, why, Note("it is read here", read))


def _equalities(when: ir.Expr | None) -> Iterator[tuple[str, object]]:
    match when:
        case ir.Binary("and", left, right):
            yield from _equalities(left)
            yield from _equalities(right)
        case ir.Binary("==", left, ir.Const(value)) if not any(type(each) in (ir.Load, ir.Call) for each in walk(left)):
            yield left.span.text, value


def _apart(one: dict[str, object], other: dict[str, object]) -> bool:
    """Whether two rules are for different cases whatever is assigned, as with `square == a` and `square == b`."""
    return any(one[text] != other[text] for text in one.keys() & other.keys())
