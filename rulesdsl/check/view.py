"""Checks the `view` section."""

from rulesdsl.check import expressions, templates, unknowns
from rulesdsl.check.context import Context, Signature
from rulesdsl.check.formulas import add_function
from rulesdsl.check.report import check_grid
from rulesdsl.check.scope import Scope
from rulesdsl.program.model import Param
from rulesdsl.program.text import Template, View, ViewLine
from rulesdsl.program.types import BOOL, INT, PLAYER, SQUARE, TEXT, Type
from rulesdsl.source.tree import Map, Scalar

_PLAYER, _SQUARE = (Param("player", PLAYER),), (Param("square", SQUARE),)


def check_view(context: Context) -> View:
    view = context.tree.section("view")
    return View(
        place=_function(context, view.scalar("place"), _PLAYER, SQUARE),
        rank=_function(context, view.scalar("rank"), _PLAYER, INT),
        color=_function(context, view.scalar("color"), _SQUARE, TEXT),
        owner=_function(context, view.scalar("owner"), _SQUARE, PLAYER),
        dimmed=_function(context, view.scalar("dimmed"), _SQUARE, BOOL),
        link=_function(context, view.scalar("link"), _SQUARE, SQUARE),
        grid=check_grid(context),
        marks=_marks(context, view.scalar("marks")),
        details=_lines(context, view.section("details"), _SQUARE),
        standings=_lines(context, view.section("standings"), _PLAYER),
        holdings=_lines(context, view.section("holdings"), _PLAYER),
        stock=_lines(context, view.section("stock"), ()),
        windows=_flagged(context, view.section("windows"), "decision", context.decisions),
        confirm=_flagged(context, view.section("confirm"), "action", context.actions),
    )


def _function(context: Context, written: Scalar | None, params: tuple[Param, ...], type: Type) -> int | None:
    scope = Scope(context, params)
    function = _function_in(scope, written, params, type)
    _check_secrets(scope, own=False)
    return function


def _function_in(scope: Scope, written: Scalar | None, params: tuple[Param, ...], type: Type) -> int | None:
    if written is None:
        return None
    return add_function(scope, "view", params, expressions.expression(scope, written, type), written.span)


def _marks(context: Context, written: Scalar | None) -> Template | None:
    scope = Scope(context, _SQUARE)
    marks = written and templates.template(scope, written)
    _check_secrets(scope, own=False)
    return marks


def _lines(context: Context, section: Map, params: tuple[Param, ...]) -> tuple[ViewLine, ...]:
    lines = []
    for name, entry in section.each():
        with context.attempt():
            shows, holds = Scope(context, params), Scope(context, params)
            show = templates.template(shows, context.required(entry, "show", "line"))
            when = _function_in(holds, entry.body.scalar("when"), params, BOOL)
            for scope in (shows, holds):
                _check_secrets(scope, own=params == _PLAYER)
            label = templates.label(context, entry.body.scalar("name"), name)
            lines.append(ViewLine(name, label, show, when, bool(shows.facts.secrets or holds.facts.secrets)))
    return tuple(lines)


def _check_secrets(scope: Scope, own: bool) -> None:
    """Report the secret fields that would be shown. With `own`, a player's line may show that player's own."""
    for (field, slot), span in scope.facts.secrets.items():
        if not own or slot != 0:
            message = f"`{span.text}` would show the secret field `{field}` to the whole table"
            hint = "only a line of `standings` or `holdings` can read a secret field, and only that of `player`"
            scope.context.report.error("secret", message, span, hint)


def _flagged(context: Context, section: Map, kind: str, known: dict[str, Signature]) -> frozenset[str]:
    for name, entry in section.each():
        if name in known or (f"{kind}s", name) not in context.merged.removed:
            unknowns.refer(context, kind, name, entry.key.span, known)
        else:
            context.leftovers.add(entry.key.span)
    return frozenset(name for name in section.entries if section.prose(name) == "true")
