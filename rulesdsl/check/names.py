"""What a bare name or a field refers to."""

from rulesdsl import limits
from rulesdsl.check.context import Context
from rulesdsl.check.scope import Scope
from rulesdsl.check.typing import some, wrong_type
from rulesdsl.check.unknowns import is_slip, no_base, no_field, not_held, unknown_value
from rulesdsl.diagnostics import RulesetError, Span
from rulesdsl.program import ir, layout
from rulesdsl.program.layout import Field
from rulesdsl.program.types import BANK, BOOL, EMPTY, ERROR, GAME, INT, NO_ROW, NONE, PLAYER, Type
from rulesdsl.source.conform import TRUTHS

_CHANGING = {field.name: field for field in layout.BUILT_IN[: layout.STARTED.id]}
_LITERALS = {"true": (1, BOOL), "false": (0, BOOL), "none": (NO_ROW, NONE)}
_PLACES = {"game": GAME, "bank": BANK}
_ALL_ROWS = {"squares": "square", "cards": "card", "decks": "deck", "bots": "bot"}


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
        if scope.base is None:
            raise RulesetError() if context.lenient else no_base(context, span)
        replaced, params = scope.base
        return call(scope, replaced.get(), tuple(ir.Local(slot, p.type, span) for slot, p in enumerate(params)), span)
    if name.lower() in TRUTHS:
        return ir.Const(int(TRUTHS[name.lower()]), BOOL, span)
    if context.lenient and name in context.rows:
        scope.reads_state(span)
        return ir.Local(0, Type("row", name), span)
    if context.excuses(name) or (context.lenient and not is_slip(context, name)):
        raise RulesetError()
    raise unknown_value(scope, name, span, [*_CHANGING, *_PLACES, *_ALL_ROWS, *_LITERALS])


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
        raise context.too_deep(span)
    return ir.Call(function, args, context.functions[function].body.type, span)


def holding(context: Context, owner: str, resource: str) -> Field:
    """The field in which rows of a type hold a resource, made when it is first named."""
    if (owner, resource) not in context.field_of:
        size = context.count(owner)
        context.field_of[owner, resource] = context.add_field(resource, owner, INT, size, role="resource")
    return context.field_of[owner, resource]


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
        raise no_field(context, base, owner, name, name_span)
    if field.type is ERROR:
        raise RulesetError()
    context.used.add(("resource", name) if field.role == "resource" else ("field", f"{owner}.{name}"))
    scope.reads_state(span)
    if field.secret:
        scope.facts.secrets.setdefault((name, base.slot if isinstance(base, ir.Local) else None), span)
    return ir.Load(field, row, field.type, span)
