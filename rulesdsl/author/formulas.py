"""Writes formulas without `base`: each replaced one that is still needed becomes a formula of its own."""

from collections.abc import Iterator, Sequence

from rulesdsl.author.rewriting import is_base, standalone
from rulesdsl.check.bindings import Use
from rulesdsl.check.context import Context
from rulesdsl.diagnostics import NOWHERE
from rulesdsl.source.names import fresh
from rulesdsl.source.tree import Entry, Scalar, Seq
from rulesdsl.syntax.parser import parse_signature


def parameters(entry: Entry) -> list[tuple[str, str]]:
    """The type and name of each parameter, as the layers up to this entry leave them."""
    written = (parse_signature(each.key).params or () for each in entry.history())
    return [(type.id, name.id) for type, name in max(written, key=len)]


def header(name: str, params: Sequence[tuple[str, str]]) -> str:
    return call(name, [type if type == each else f"{type} {each}" for type, each in params])


def call(name: str, args: Sequence[str]) -> str:
    return f"{name}({', '.join(args)})" if args else name


def cases(entry: Entry) -> list[Scalar]:
    assert isinstance(entry.value, Seq)
    return [case for case in entry.value.items if isinstance(case, Scalar)]


def versions(context: Context, entry: Entry) -> list[Entry]:
    """The formula, then the one that its `base` stands for, and so on."""
    found = [entry]
    while found[-1].earlier and any(map(is_base, _uses(context, found[-1]))):
        found.append(found[-1].earlier)
    return found


def _uses(context: Context, entry: Entry) -> list[Use]:
    return [use for case in cases(entry) for use in context.bindings.within(case.span)]


def without_base(context: Context, taken: set[str]) -> dict[str, Entry]:
    formulas: dict[str, Entry] = {}
    for name, entry in context.tree.section("formulas").each():
        base = ""
        for version in reversed(versions(context, entry)):
            own = name if version is entry else fresh(f"{name}_base", taken)
            formulas.update(_standing_alone(context, own, _typed(context, name, version), base, taken))
            base = own
    return formulas


def _standing_alone(
    context: Context, name: str, entry: Entry, base: str, taken: set[str]
) -> Iterator[tuple[str, Entry]]:
    params = parameters(entry)
    names = passed = [each for _, each in params]
    if base and any(use.role == "declared" and use.definition.name in names for use in _uses(context, entry)):
        # A loop variable hides a parameter that `base` is given, so the parameters go in under second names too.
        inner, passed = fresh(f"{name}_cases", taken), [fresh(each, taken) for each in names]
        yield name, _formula(header(name, params), entry, [Scalar(call(inner, names + names), NOWHERE)])
        name, params = inner, params + [(type, each) for (type, _), each in zip(params, passed, strict=True)]
    replaced = call(base, passed[: len(parameters(entry.earlier))]) if base and entry.earlier else "base"
    yield (
        name,
        _formula(header(name, params), entry, [standalone(context.bindings, case, replaced) for case in cases(entry)]),
    )


def _formula(signature: str, like: Entry, items: Sequence[Scalar]) -> Entry:
    return Entry(like.key._replace(text=signature, offsets=None), Seq(tuple(items), like.value.span))


def _typed(context: Context, name: str, entry: Entry) -> Entry:
    """Write out the type of a bare `none` or `set()`, which it has only from the formula that it replaces."""
    *others, last = cases(entry)
    fold = {"none": "first", "set()": "set"}.get("".join(last.text.split()))
    if not (fold and entry.earlier):
        return entry
    row = context.functions[context.bodies[name].get()].body.type.row
    tables = context.tree.section("tables")
    rows = next((table for table in tables.entries if tables.section(table).prose("type") == row), f"{row}s")
    typed = Scalar(f"{fold}(x for x in {rows} if false)", NOWHERE)
    return entry._replace(value=Seq((*others, typed), entry.value.span))
