"""What a bare name or a field refers to."""

from collections.abc import Callable, Iterable

from rulesdsl import limits
from rulesdsl.check.context import Context, too_deep
from rulesdsl.check.scope import Scope
from rulesdsl.check.typing import some, wrong_type
from rulesdsl.diagnostics import Note, RulesetError, Span, listed, mistake, nearest, shorten, suggest
from rulesdsl.program import ir, layout
from rulesdsl.program.layout import Field
from rulesdsl.program.types import BANK, BOOL, EMPTY, ERROR, GAME, INT, NO_ROW, NONE, PLAYER, Type
from rulesdsl.source.conform import TRUTHS

_CHANGING = {field.name: field for field in layout.BUILT_IN[: layout.STARTED.id]}
_LITERALS = {"true": (1, BOOL), "false": (0, BOOL), "none": (NO_ROW, NONE)}
_PLACES = {"game": GAME, "bank": BANK}
_ALL_ROWS = {"squares": "square", "cards": "card", "decks": "deck", "bots": "bot"}
_SECTIONS = {"formula": "formulas", "event": "events", "decision": "decisions", "action": "actions", "rule": "rules"}


def zero(span: Span) -> ir.Const:
    return ir.Const(0, INT, span)


def resolve(scope: Scope, name: str, span: Span) -> ir.Expr:
    context = scope.context
    if name in scope.names:
        return ir.Local(scope.names[name].slot, scope.names[name].type, span)
    if name in scope.players:
        return ir.Const(scope.players[name], PLAYER, span)
    if name in context.ambiguous:
        raise RulesetError()
    if name in context.constants:
        context.used.add(("row", name))
        return ir.Const(context.constants[name].value, context.constants[name].type, span)
    if name in context.params:
        context.used.add(("param", name))
        param = context.params[name].get()
        return ir.Const(param.value, param.type, span)
    if name in context.formulas and not context.formulas[name].params:
        context.used.add(("formula", name))
        return call(scope, context.bodies[name].get(), (), span)
    return _built_in(scope, name, span)


def _built_in(scope: Scope, name: str, span: Span) -> ir.Expr:
    context = scope.context
    if name in _LITERALS:
        return ir.Const(*_LITERALS[name], span)
    if name in _CHANGING:
        scope.reads_state(span)
        return ir.Load(_CHANGING[name], zero(span), _CHANGING[name].type, span)
    if name in _PLACES:
        return ir.Const(0, _PLACES[name], span)
    if name in _ALL_ROWS:
        return ir.Const((1 << context.count(_ALL_ROWS[name])) - 1, Type("set", _ALL_ROWS[name]), span)
    if name == "base":
        if scope.base is None and context.lenient:
            raise RulesetError()
        if scope.base is None:
            hint = "`base` is the value of the inherited formula of the same name; check this one's spelling"
            raise mistake("unknown-name", "there is no replaced formula here for `base` to stand for", span, hint)
        replaced, params = scope.base
        return call(scope, replaced.get(), tuple(ir.Local(slot, p.type, span) for slot, p in enumerate(params)), span)
    if name.lower() in TRUTHS:
        return ir.Const(int(TRUTHS[name.lower()]), BOOL, span)
    if context.lenient and name in context.rows:
        scope.reads_state(span)
        return ir.Local(0, Type("row", name), span)
    if context.lenient or context.excuses(name):
        raise RulesetError()
    if name in context.formulas:
        wanted = ", ".join(param.name for param in context.formulas[name].params)
        raise mistake("wrong-arguments", f"the formula `{name}` needs arguments", span, f"write `{name}({wanted})`")
    if error := removed(
        context, name, span, lambda path: path[0] in ("params", "board", "formulas", "tables", "decks")
    ):
        raise error
    known = [*scope.names, *scope.players, *context.globals, *_CHANGING, *_PLACES, *_ALL_ROWS, *_LITERALS]
    meant = nearest(name, known)
    bound = f"the names bound here are {listed(list(scope.names))}" if scope.names else "no names are bound here"
    hint = _elsewhere(scope, name) or (f"did you mean `{meant}`?" if meant else bound)
    if name in context.rows and name not in scope.names:
        hint = bound + ("; `current` is the player whose turn it is" if name == "player" else "")
    raise mistake("unknown-name", f"there is no `{shorten(name)}` here", span, hint)


def _elsewhere(scope: Scope, name: str) -> str:
    """The mend for a bare name that is a field, a resource, an event or the like."""
    context = scope.context
    owners = [owner for owner, field in context.field_of if field == name and owner != "bank"]
    owners += [owner for owner, rows in context.rows.items() if name in rows.columns]
    if owners or name in context.resources:
        owner = next((each for each in owners if each in scope.names), owners[0] if owners else "player")
        return f"`{name}` is a field; say whose: `{owner}.{name}`"
    for kind, known in (
        ("an event", context.events),
        ("a decision", context.decisions),
        ("an action", context.actions),
    ):
        if name in known:
            return f"`{name}` is {kind}, which has no value"
    return "write `none` for no row" if name.lower() in ("null", "nil", "nobody") else ""


def removed(context: Context, name: str, span: Span, fits: Callable[[tuple[str, ...]], bool]) -> RulesetError | None:
    """The error for a name that a layer has removed, shown at that `remove` unless the use came after it."""
    for path, place in context.merged.removed.items():
        if path[-1] == name and fits(path):
            dotted = ".".join(path)
            if context.load_order(span) >= context.load_order(place):
                return mistake("removed-in-use", f"`{dotted}` has been removed", span, "", [Note("here", place)])
            hint = "remove or replace what uses it too, or keep it"
            return mistake("removed-in-use", f"`{dotted}` is still in use", place, hint, [Note("it is used", span)])
    return None


def unknown(context: Context, kind: str, name: str, span: Span, known: Iterable[str]) -> RulesetError:
    """The error for a formula, event, decision, action or rule that does not exist."""
    if context.excuses(name):
        return RulesetError()
    sections = [_SECTIONS[word] for word in kind.split() if word in _SECTIONS]
    error = removed(context, name, span, lambda path: len(path) == 2 and path[0] in sections)
    hint = suggest(name, known, " and ".join(sections) or f"{kind}s")
    if "," in name:
        hint = f"for several, write a list: `[{shorten(name)}]`"
    elif "(" in name and name.partition("(")[0] in known:
        hint = f"write just `{name.partition('(')[0]}`; its parameters are bound by their own names"
    elif kind.startswith("event") and name in context.decisions:
        hint = f"`{name}` is a decision; name one of the actions that answer it, or an event"
    elif kind == "rule" and (name in context.events or name in context.actions):
        hint = f"`{name}` is what rules are `on`; name one of those rules"
    return error or mistake("unknown-name", f"there is no {kind} `{shorten(name)}`", span, hint)


def call(scope: Scope, function: int, args: tuple[ir.Expr, ...], span: Span) -> ir.Expr:
    """A call, with what is known of the formula passed on to its caller."""
    context, facts = scope.context, scope.context.function_facts[function]
    if facts.changing:
        scope.reads_state(span)
    for field, slot in facts.secrets:
        whose = None if slot is None else args[slot]
        scope.facts.secrets.setdefault((field, whose.slot if isinstance(whose, ir.Local) else None), span)
    scope.facts.depth = max(scope.facts.depth, context.depth - scope.first_depth + facts.depth + 1)
    if scope.facts.depth > limits.CHAIN_DEPTH:
        raise too_deep(span)
    return ir.Call(function, args, context.functions[function].body.type, span)


def holding(context: Context, owner: str, resource: str) -> Field:
    """The field in which rows of a type hold a resource, made when it is first named."""
    if (owner, resource) not in context.field_of:
        size = context.count(owner)
        context.field_of[owner, resource] = context.add_field(resource, owner, INT, size, role="resource")
    return context.field_of[owner, resource]


def not_held(owner: str, resource: str, span: Span) -> RulesetError:
    message = f"no {owner} holds `{resource}`: no `transfer` in the rules gives it to one or takes it from one"
    hint = f"count what holds it, as in `sum(x.{resource} for x in ...)`, or add a `transfer` that names this {owner}"
    return mistake("not-held", message, span, hint)


def read_field(scope: Scope, base: ir.Expr, name: str, name_span: Span, span: Span) -> ir.Expr:
    """`base.name`. For a field that is `by` a row type, the offset is still that of its owner."""
    context = scope.context
    if base.type.kind not in ("row", "bank", "game") or base.type in (NONE, EMPTY):
        hint = f"go through it: `x.{name} for x in {base.span.text}`" if base.type.kind == "set" else ""
        raise wrong_type(base, f"only a row has a field such as `{name}`", hint)
    owner = base.type.row or base.type.kind
    row = some(base, f"it has no `{name}`") if base.type.row else zero(span)
    columns = context.rows[owner].columns if base.type.row else {}
    if name in columns:
        context.used.add(("column", name))
        return ir.Lookup(columns[name].table, row, columns[name].type, span)
    field = context.field_of.get((owner, name))
    if name in context.resources and owner != "bank" and (field is None or field.role == "resource"):
        if context.finished and field is None:
            raise not_held(owner, name, name_span)
        field = holding(context, owner, name)
        context.holder_reads.setdefault((owner, name), []).append(name_span)
    if field is None:
        raise _no_field(context, base, owner, name, name_span)
    if field.type is ERROR:
        raise RulesetError()
    context.used.add(("resource", name) if field.role == "resource" else ("field", f"{owner}.{name}"))
    scope.reads_state(span)
    if field.secret:
        scope.facts.secrets.setdefault((name, base.slot if isinstance(base, ir.Local) else None), span)
    return ir.Load(field, row, field.type, span)


def _no_field(context: Context, base: ir.Expr, owner: str, name: str, span: Span) -> RulesetError:
    if context.excuses(name):
        return RulesetError()
    if error := removed(
        context, name, span, lambda path: path[:-1] in (("state", owner), ("columns", owner), ("resources",))
    ):
        return error
    columns = context.rows[owner].columns if base.type.row else {}
    known = [*columns, *(field for holder, field in context.field_of if holder == owner)]
    meant = nearest(name, [*known, *context.resources])
    hint = f"did you mean `{meant}`?" if meant else suggest(name, known, "fields")
    if name in context.formulas and [param.type for param in context.formulas[name].params] == [base.type]:
        hint = f"`{name}` is a formula: write `{name}({base.span.text})`"
    elif not meant and (other := next((holder for holder, field in context.field_of if field == name), None)):
        hint = f"`{name}` is a field of `{other}`; {hint}"
    return mistake("unknown-name", f"{base.type} has no field `{shorten(name)}`", span, hint)
