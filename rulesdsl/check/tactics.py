"""Works out which choice lines each bot tries at a decision: first its own `tactics`, and then the shared ones."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rulesdsl.check import unknowns
from rulesdsl.check.context import Context
from rulesdsl.diagnostics import RulesetError
from rulesdsl.source.tree import Entry, Map, Scalar, Seq, half_width
from rulesdsl.syntax import nodes
from rulesdsl.syntax.parser import parse_phrase

OWN_ONLY = "own_tactics_for"


class Tactic(NamedTuple):
    """A named choice line, and the set of bots that try it."""

    name: str
    entry: Entry
    bots: int


class Tactics:
    """The shared tactics, and what each bot adds to them or leaves out."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._shared = context.tree.section("tactics")
        rows = [entry.body for entry in context.rows["bot"].entries]
        # For each decision, the bots that have lines of their own for it.
        self._own: dict[str, list[tuple[int, Map]]] = {}
        self.all_bots = (1 << len(rows)) - 1
        # For each action, the set of bots that use no shared line for it.
        self._shut_out: dict[str, int] = {}
        for bot, row in enumerate(rows):
            for action in self._own_only(row):
                self._shut_out[action] = self._shut_out.get(action, 0) | 1 << bot
            for name, entry in _own_tactics(row).each():
                if context.removed_since(entry.key.span, "decisions", name):
                    context.leave_out(entry)
                elif unknowns.refer(context, "decision", name, entry.key.span, context.decisions):
                    self._own.setdefault(name, []).append((bot, entry.body))
        for name, entry in self._shared.each():
            unknowns.refer(context, "decision", name, entry.key.span, context.decisions)

    def at(self, decision: str) -> Iterator[Tactic]:
        """One list for all the bots, in which each finds its own lines before the shared ones."""
        shared, replaced = self._shared.section(decision), dict[str, int]()
        for bot, own in self._own.get(decision, ()):
            for name, entry in own.each():
                replaced[name] = replaced.get(name, 0) | 1 << bot
                if isinstance(entry.value, Scalar) and entry.value.empty:
                    self._check_switched_off(decision, name, entry)
                elif self._context.removed_since(entry.key.span, "actions", _action_of(entry)):
                    self._context.leave_out(entry)
                else:
                    yield Tactic(name, entry, 1 << bot)
        for name, entry in shared.each():
            if self._is_for_forbidden_action(entry):
                self._context.leave_out(entry)
                continue
            without = replaced.get(name, 0) | (self._shut_out.get(_action_of(entry), 0) if self._shut_out else 0)
            yield Tactic(name, entry, self.all_bots & ~without)

    def _is_for_forbidden_action(self, line: Entry) -> bool:
        """Whether a layer has removed a line's action, and could not remove the line because it does not know of it."""
        context, written = self._context, line.key.span
        if not any(path[0] == "actions" for path in context.merged.removed):
            return False
        action = _action_of(line)
        return context.removed_since(written, "actions", action) and not context.knows(
            context.merged.removed["actions", action], written
        )

    def _own_only(self, row: Map) -> Iterator[str]:
        context, entry = self._context, row.entries.get(OWN_ONLY)
        if entry is None or OWN_ONLY in context.rows["bot"].columns:
            return
        for item in entry.value.items if isinstance(entry.value, Seq) else (entry.value,):
            if not isinstance(item, Scalar):
                context.report.error("wrong-shape", "an action's name goes here", item.span, "write `[offer, accept]`")
                continue
            name = half_width(item.text).strip()
            if name not in context.actions and ("actions", name) in context.merged.removed:
                context.leftovers.add(item.span)
            elif not (item.empty or item.broken):
                unknowns.refer(context, "action", name, item.span, context.actions)
                yield name

    def _check_switched_off(self, decision: str, name: str, entry: Entry) -> None:
        context, shared = self._context, self._shared.section(decision).entries
        removed = any(("tactics", decision, name)[:end] in context.merged.removed for end in (1, 2, 3))
        if name not in shared and (entry.earlier or removed):
            context.leftovers.add(entry.key.span)
        elif name not in shared:
            error = unknowns.unknown(context, "shared tactic", name, entry.key.span, shared)
            context.report.add(*error.diagnostics)


def _own_tactics(row: Map) -> Map:
    """The `tactics` of a bot's row. Anything but a mapping is a cell of a column of that name."""
    entry = row.entries.get("tactics")
    return entry.value if entry and isinstance(entry.value, Map) else Map({}, row.span)


def _action_of(line: Entry) -> str:
    assert isinstance(line.value, Scalar)
    with suppress(RulesetError):
        head = parse_phrase(line.value).head
        if isinstance(head, nodes.Name | nodes.Call):
            return nodes.name_of(head).id
    return ""
