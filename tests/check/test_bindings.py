"""The checker keeps what each name stands for. `@` marks a use, and `^` its definition."""

import re

import pytest

from rulesdsl import loading
from rulesdsl.diagnostics import NOWHERE
from rulesdsl.program.types import BOOL, ERROR, INT, PLAYER, PLAYERS, SQUARE, Type
from rulesdsl.source.schema import RULESET
from rulesdsl.source.shapes import shape_under
from rulesdsl.source.tree import Scalar, Seq
from rulesdsl.syntax.nodes import KEYWORDS
from tests.support import load_text

ASKS = "decisions: {d: {default: a}}\n"
CASES = [
    ("params: {^n: 1, m: '@n'}", "param", INT),
    ("params: {n: 1}\nformulas: {f: 'sum((@n) for ^n in 1 .. 2)'}", "local", INT),
    ("formulas: {'f(player ^p)': '@p == current'}", "local", PLAYER),
    ("formulas: {'f(int ^n)': n, g: f(@n = 1)}", "local", INT),
    ("formulas: {^f(int n): n > 0, g: '@f(1)'}", "formula", BOOL),
    ("formulas: {f: '@players'}", "built-in", PLAYERS),
    ("formulas: {f: '@abs(1)'}", "built-in", INT),
    ("formulas: {^abs(int n): true, f: '@abs(1)'}", "formula", BOOL),
    ("board: {^home: {}}\nformulas: {f: '@home'}", "row", SQUARE),
    ("board: {^home: {}, shop: {before: '@home'}}", "row", SQUARE),
    ("board: {home: {'@fee': 1}}\ncolumns: {square: {^fee: int}}", "column", INT),
    ("state: {game: {n: bool}, player: {^n: int}}\nformulas: {f: current.@n}", "field", INT),
    ("tables: {^ts: {type: t}}\nformulas: {f: count(@ts)}", "table", Type("set", "t")),
    ("tables: {ts: {type: ^t}}\nstate: {game: {x: '@t'}}", "type", Type("row", "t")),
    ("resources: {^gold: {}}\nrules: {r: {on: setup, do: transfer 1 @gold from bank to game}}", "resource", INT),
    ("resources: {^gold: {}}\nevents: {e: 'So {1 as @gold}'}", "resource", None),
    ("events: {^e: }\nrules: {r: {on: setup, do: '@e'}}", "event", None),
    ("events: {^e: }\nrules: {r: {on: '@e'}}", "event", None),
    ("events: {e(int ^n): }\nrules: {r: {on: e, when: '@n > 0'}}", "local", INT),
    ("rules: {r: {on: setup, do: [let ^x = 1, '@x += 1']}}", "local", INT),
    ("rules: {^r: {on: setup}, s: {instead_of: '@r'}}", "rule", None),
    ("decisions: {^d: {default: a}}\nactions: {a: {during: '@d'}}", "decision", None),
    ("decisions: {d: {default: '@a'}}\nactions: {^a: {during: d}}", "action", None),
    (ASKS + "actions: {a: {during: d, args: {^n: 1 .. 2}}}\nrules: {r: {on: a, when: '@n > 1'}}", "local", INT),
    # With mistakes round the use, and in the definition.
    ("params: {^n: 1}\nformulas: {f: nosuch(@n) + true}", "param", INT),
    ("params: {^n: nosuch, m: '@n'}", "param", ERROR),
    ("formulas: {^f(int n): n, g: '@f(1, 2)'}", "formula", ERROR),
]


@pytest.mark.parametrize(("marked", "kind", "type"), CASES)
def test_a_use_has_its_definition_and_type(marked, kind, type):

    context = loading.analyse(loading.Recipe("rules.yaml", text=marked.replace("@", "").replace("^", "")))
    offset, declared = marked.replace("^", "").index("@"), marked.replace("@", "").find("^")
    use = context.bindings.at(context.merged.main.source, offset)
    assert (use.span.start, use.span.text) == (offset, use.definition.name)
    assert (use.definition.kind, use.type) == (kind, type)
    assert use.definition.span is NOWHERE if declared < 0 else use.definition.span.start == declared


def test_assigning_is_told_from_reading():
    text = "state: {game: {n: int}}\nrules: {r: {on: setup, do: game.n = game.n + 1}}"
    assert [use.role for use in load_text(text).context.bindings.of(("state", "game", "n"))] == ["assigned", "used"]


def test_a_changed_entry_is_defined_where_it_was_first_written():
    [use, *_] = load_text("extends: official\nparams: {salary: 1}").context.bindings.of(("params", "salary"))
    assert use.definition.span.source.name == "official.yaml"


def test_queries_leave_nothing_behind():
    loaded = load_text("params: {n: 1}")
    before = len(list(loaded.context.bindings))
    loaded.compiled.query("n + n", [], [])
    assert len(list(loaded.context.bindings)) == before


def code_in(node, shape):
    """The places of the expressions and statements that quote no text."""
    if isinstance(node, Scalar):
        is_code = shape is None or getattr(shape, "kind", "") == "code"
        return [node.span] * (is_code and not {'"', "'"} & set(node.text) and node.text != "unlimited")
    if isinstance(node, Seq):
        return [span for item in node.items for span in code_in(item, getattr(shape, "item", shape))]
    inner = ((entry.value, shape_under(shape, key)) for key, entry in node.each() if key != "scenarios")
    return [span for each in inner for span in code_in(*each)]


@pytest.mark.parametrize("stack", ["official rent_immunity speed_die", "stock_street", "snakes_and_ladders"])
def test_no_name_in_shipped_code_is_left_without_a_binding(stack):
    main, *layers = stack.split()
    context = loading.load(loading.Recipe(main, tuple(layers))).context
    code = code_in(context.tree, RULESET)
    words = [
        (span.source, found.start(), found[0])
        for span in code
        for found in re.compile(r"(?<![\w#])[a-z_]\w*").finditer(span.source.text, span.start, span.end)
        if found[0] not in KEYWORDS
    ]
    assert len(words) > 50
    assert [(source.name, word) for source, at, word in words if not context.bindings.at(source, at)] == []
