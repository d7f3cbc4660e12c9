import dataclasses

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesdsl.diagnostics import RulesetError, Source, Span
from rulesdsl.source.tree import Scalar
from rulesdsl.syntax import nodes
from rulesdsl.syntax.parser import parse_phrase
from tests.syntax.printer import unparse


def parse(text):
    return parse_phrase(Scalar(text, Span(Source("test", text), 0, len(text))))


def shape(node):
    """The tree without its positions."""
    if dataclasses.is_dataclass(node):
        parts = [shape(part) for name, part in vars(node).items() if name not in ("start", "end")]
        return type(node).__name__, *parts
    return tuple(map(shape, node)) if isinstance(node, tuple) else node


def make(kind, *parts):
    return st.builds(kind, *parts, st.just(0), st.just(0))


def several(items, least=0):
    return st.lists(items, min_size=least, max_size=2).map(tuple)


NAMES = make(nodes.Name, st.sampled_from(["a", "iffy", "note", "in_jail", "_", "給料", "café", "x2"]))
OPERATORS = ["or", "and", "==", "!=", "<", "<=", ">", ">=", "in", "not in", "..", "+", "-", "*", "/", "%"]
ATOMS = (
    NAMES
    | make(nodes.Name, st.sampled_from(["true", "false", "none", "base"]))
    | make(nodes.Number, st.integers(0, 2**63))
    | make(nodes.String, st.sampled_from(["", "it's", '"', "a + (b", "１　if"]))
)


def suffixes(inner):
    loop = make(nodes.Suffix, st.just("for"), NAMES, inner)
    return loop, loop | make(nodes.Suffix, st.sampled_from(["if", "while"]), st.none(), inner)


def compound(inner):
    loop, suffix = suffixes(inner)
    clauses = st.builds(lambda first, rest: (first, *rest), loop, several(suffix))
    arguments = several(st.tuples(inner, st.none() | NAMES))
    return st.one_of(
        make(nodes.Binary, st.sampled_from(OPERATORS), inner, inner),
        make(nodes.Unary, st.sampled_from(["not", "-"]), inner),
        make(nodes.Conditional, inner, inner, inner),
        make(nodes.FieldAccess, inner, NAMES),
        make(nodes.Item, inner, inner),
        make(nodes.Phrase, inner, clauses, several(inner)),
        st.builds(lambda f, a: nodes.Call(f, tuple(x for x, _ in a), tuple(x for _, x in a), 0, 0), NAMES, arguments),
    )


EXPRESSIONS = st.recursive(ATOMS, compound, max_leaves=8)
STATEMENTS = st.one_of(
    make(nodes.Statement, st.sampled_from(["let", "=", "+=", "-="]), st.tuples(NAMES, EXPRESSIONS)),
    make(nodes.Statement, st.just("transfer"), st.tuples(EXPRESSIONS, NAMES, EXPRESSIONS, EXPRESSIONS)),
    make(nodes.Statement, st.just("ask"), st.tuples(EXPRESSIONS, NAMES)),
    make(nodes.Statement, st.just("draw"), st.tuples(EXPRESSIONS, EXPRESSIONS)),
    make(nodes.Statement, st.sampled_from(["shuffle", "eliminate", "win", "subset"]), st.tuples(EXPRESSIONS)),
)


@settings(max_examples=200)
@given(make(nodes.Phrase, EXPRESSIONS | STATEMENTS, several(suffixes(EXPRESSIONS)[1]), several(EXPRESSIONS)))
def test_printing_and_parsing_gives_the_same_tree(phrase):
    assert shape(parse(unparse(phrase))) == shape(phrase)


def test_every_pair_of_operators_prints_as_it_nests():
    a = nodes.Name("a", 0, 0)
    for outer in OPERATORS:
        for inner in (nodes.Binary(op, a, a, 0, 0) for op in OPERATORS):
            for tree in (nodes.Binary(outer, inner, a, 0, 0), nodes.Binary(outer, a, inner, 0, 0)):
                assert shape(parse(unparse(tree)).head) == shape(tree)


@pytest.mark.parametrize(
    ("bare", "bracketed"),
    [
        ("if a then b else c or d", "if a then b else (c or d)"),
        ("a or b and c", "a or (b and c)"),
        ("not a and b", "(not a) and b"),
        ("not a == b", "not (a == b)"),
        ("not a not in b", "not (a not in b)"),
        ("a in b .. c + d", "a in (b .. (c + d))"),
        ("a - b - c", "(a - b) - c"),
        ("a + b * c % d", "a + ((b * c) % d)"),
        ("-a * b", "(-a) * b"),
        ("-a.b[c].d", "-(((a.b)[c]).d)"),
        ("1..2", "(1) .. (2)"),
    ],
)
def test_precedence(bare, bracketed):
    assert shape(parse(bare)) == shape(parse(bracketed))
    assert unparse(parse(bracketed)).replace(" ", "") == bare.replace(" ", "")


@pytest.mark.parametrize(
    "text", ["a < b < c", "a == b != c", "a in b in c", "1 .. 2 .. 3", "if a then b", "a by", "()"]
)
def test_what_does_not_parse(text):
    with pytest.raises(RulesetError, match=r"error\[syntax\]"):
        parse(text)
