"""The names that the code of a ruleset refers to, and where in each scalar they stand."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from rulesdsl.check.context import Context
from rulesdsl.diagnostics import RulesetError
from rulesdsl.program.types import TEXT
from rulesdsl.source.schema import OWN_KEYS, RULESET
from rulesdsl.source.shapes import Free, Leaf, Many, Names, Record, Shape
from rulesdsl.source.tree import Map, Node, Scalar, Seq
from rulesdsl.syntax import nodes
from rulesdsl.syntax.parser import parse_header, parse_hole, parse_phrase
from rulesdsl.syntax.templates import split_template

Path = tuple[str, ...]
Kind = Literal["value", "field", "assigned", "variable", "formula", "event", "decision", "action"]


class Reference(NamedTuple):
    """A name, with its arguments if it has any. `offset` is where the parsed text starts in the scalar."""

    kind: Kind
    node: nodes.Name | nodes.Call
    offset: int = 0

    @property
    def name(self) -> str:
        return self.node.function.id if isinstance(self.node, nodes.Call) else self.node.id


Edit = Callable[[Path, Scalar, list[Reference]], Scalar]


def inner_shape(shape: Shape | None, key: str) -> Shape | None:
    if isinstance(shape, Record):
        return shape.keys.get(key, shape.others)
    return shape.item if isinstance(shape, Names) else None


def row_type(context: Context, path: Path) -> str | None:
    """The type of the row that stands at a path, if one does."""
    match path:
        case ("board", _):
            return "square"
        case ("decks", _):
            return "deck"
        case ("decks", _, "cards", _):
            return "card"
        case ("bots", _):
            return "bot"
        case ("tables", table, "rows", _):
            return context.tree.section("tables").section(table).prose("type")
    return None


def edit_code(context: Context, tree: Map, edit: Edit) -> Map:
    """The tree with each scalar that holds code put through `edit`. A file's own keys are left out."""

    def edited(node: Node, shape: Shape | None, path: Path) -> Node:
        if isinstance(node, Seq):
            item = shape.item if isinstance(shape, Many) else shape
            return node._replace(items=tuple(edited(each, item, path) for each in node.items))
        if isinstance(node, Scalar):
            return edit(path, node, references(path, node, _language(context, shape, path)))
        entries = {
            key: entry._replace(value=edited(entry.value, inner_shape(shape, key), (*path, key)))
            for key, entry in node.each()
            if path or key not in OWN_KEYS
        }
        return node._replace(entries=entries)

    result = edited(tree, RULESET, ())
    assert isinstance(result, Map)
    return result


def _language(context: Context, shape: Shape | None, path: Path) -> str:
    if isinstance(shape, Free) and (type := row_type(context, path[:-1])):
        column = context.rows[type].columns.get(path[-1])
        return "template" if column and column.type == TEXT else "code"
    return shape.kind if isinstance(shape, Leaf) else "code" if path[-1] == "line" else "prose"


def references(path: Path, scalar: Scalar, language: str = "code") -> list[Reference]:
    try:
        if language == "template":
            return list(_in_holes(scalar))
        if language != "code" or scalar.empty:
            return []
        phrase = parse_header(scalar) if path[-1] == "for" else parse_phrase(scalar)
    except RulesetError:
        # Text that the checker had no cause to read, such as the cells of a removed column.
        return []
    chooses = path[0] == "tactics" or (path[0] == "decisions" and path[2] == "default")
    return list(_in_node(phrase, "action" if chooses else "event" if path[-1] == "line" else None))


def _in_holes(scalar: Scalar) -> Iterator[Reference]:
    offset = 0
    for part in split_template(scalar):
        if isinstance(part, Scalar):
            offset = scalar.text.index(f"{{{part.text}}}", offset) + 1
            for shown, _ in parse_hole(part):
                yield from (each._replace(offset=offset) for each in _in_node(shown))


def _in_node(root: nodes.Expr | nodes.Statement, head: Kind | None = None) -> Iterator[Reference]:
    pending: list[tuple[nodes.Expr | nodes.Statement, Kind | None]] = [(root, head)]
    while pending:
        node, kind = pending.pop()
        inner: tuple[nodes.Expr, ...] = ()
        match node:
            case nodes.Name():
                yield Reference(kind or "value", node)
            case nodes.Call():
                yield Reference(kind or "formula", node)
                inner = node.args
            case nodes.Field():
                yield Reference("assigned" if kind == "assigned" else "field", node.name)
                inner = (node.base,)
            case nodes.Item():
                pending += [(node.base, kind if kind == "assigned" else None), (node.index, None)]
            case nodes.Phrase():
                yield from (Reference("variable", each.variable) for each in node.suffixes if each.variable)
                pending.append((node.head, kind))
                inner = (*(each.value for each in node.suffixes), *node.keys)
            case nodes.Statement("ask", [asked, decision]):
                pending += [(asked, None), (decision, "decision")]
            case nodes.Statement("=" | "+=" | "-=", [nodes.Field() | nodes.Item() as target, value]):
                pending += [(target, "assigned"), (value, None)]
            case nodes.Statement():
                inner = node.parts
            case _:
                inner = tuple(part for part in vars(node).values() if isinstance(part, nodes.Expr))
        pending += [(each, None) for each in inner]


def all_references(context: Context) -> list[tuple[Path, Scalar, Reference]]:
    """Every reference in the merged ruleset, in its order."""
    found: list[tuple[Path, Scalar, Reference]] = []

    def note(path: Path, scalar: Scalar, inside: list[Reference]) -> Scalar:
        found.extend((path, scalar, each) for each in inside)
        return scalar

    edit_code(context, context.tree, note)
    return found
