"""Each expression comes as its text and as a Python function of the bound names: the reference."""

import operator
from typing import NamedTuple

from tests.generated.world import COLUMNS, FIELDS, SETS

PLURALS = {row: plural for plural, row in SETS.items()}
TYPES = ["int", "bool", *SETS, *PLURALS]
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv, "%": operator.mod}
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
EQUALITIES = {"==": operator.eq, "!=": operator.ne}


class Failure(Exception):
    """A run-time error, by its code."""


class Term(NamedTuple):
    text: str
    value: object


def fitting(number):
    if not -(2**63) <= number < 2**63:
        raise Failure("overflow")
    return number


def present(row):
    if row is None:
        raise Failure("none")
    return row


def arithmetic(op, a, b):
    if op in "/%" and b == 0:
        raise Failure("division-by-zero")
    return fitting(ARITHMETIC[op](a, b))


def item(numbers, position):
    if not 0 <= position < len(numbers):
        raise Failure("index-out-of-range")
    return numbers[position]


def total(numbers):
    result = 0
    for number in numbers:
        result = fitting(result + number)
    return result


class Expressions:
    """`names` maps the bound names to their types."""

    def __init__(self, rng, world):
        self.rng, self.world = rng, world
        self.formulas = {}
        self.extras = {}
        self._count = 0

    def fresh(self):
        self._count += 1
        return f"v{self._count}"

    def add_formula(self):
        type, params = self.rng.choice(TYPES + ["bool"] * 3), {}
        for _ in range(self.rng.choice([0, 1, 1, 1, 2])):
            params[self.fresh()] = self.rng.choice(["square", "square", "player", "int", "squares"])
        name, body = self.fresh(), self.term(type, params, 3)
        self.formulas[name] = type, params, body
        return {f"{name}({', '.join(f'{type} {name}' for name, type in params.items())})": body.text}

    def term(self, type, names, depth):
        forms = [self.leaf, self.field, self.field]
        if depth > 0:
            own = {"int": self.number, "bool": self.condition}.get(type, self.rows if type in SETS else self.row)
            forms = [self.leaf, self.field, self.conditional, self.call, *[own] * 5] if type != "ints" else forms
        return self.rng.choice(forms)(type, names, depth - 1) or self.leaf(type, names, 0)

    def leaf(self, type, names, depth):
        rng, world = self.rng, self.world
        if (bound := [name for name in names if names[name] == type]) and rng.random() < 0.85:
            name = rng.choice(bound[-2:])
            return Term(name, lambda env: env[name])
        if type in self.extras and rng.random() < 0.5:
            return Term(rng.choice(self.extras[type]), None)
        if type in SETS:
            return Term(type, lambda env: frozenset(world.rows[SETS[type]]))
        if type == "player":
            return Term("current", lambda env: world.current)
        if type == "ints":
            return Term("s0.rent", lambda env: world.values["s0", "rent"])
        large = rng.choice([2**63 - 1, -(2**63), 2**62, -1])
        number = large if rng.random() < 0.04 else rng.randint(-2, 9)
        value = rng.choice({"int": [number], "bool": [True, False]}.get(type) or world.rows[type])
        return Term(f"({value})".lower() if type == "int" else str(value).lower(), lambda env: value)

    def field(self, type, names, depth):
        owners = {"square": COLUMNS | FIELDS["square"], "player": FIELDS["player"]}
        fitting_fields = [(owner, name) for owner, fields in owners.items() for name in fields if fields[name] == type]
        if fitting_fields:
            owner, name = self.rng.choice(fitting_fields)
            row = self.term(owner, names, depth) if self.rng.random() < 0.2 else self.leaf(owner, names, 0)
            return Term(f"{row.text}.{name}", lambda env: self.world.values[present(row.value(env)), name])

    def conditional(self, type, names, depth):
        test, a, b = (self.term(each, names, depth) for each in ("bool", type, type))
        text = f"(if {test.text} then {a.text} else {b.text})"
        return Term(text, lambda env: a.value(env) if test.value(env) else b.value(env))

    def call(self, type, names, depth):
        if known := [name for name, formula in self.formulas.items() if formula[0] == type]:
            _, params, body = self.formulas[name := self.rng.choice(known)]
            args = {param: self.term(each, names, min(depth, 1)) for param, each in params.items()}
            text = f"{name}({', '.join(arg.text for arg in args.values())})"
            return Term(text, lambda env: body.value({param: arg.value(env) for param, arg in args.items()}))

    def clauses(self, names, depth, kinds=("square", "square", "player", "group", "int", "ints")):
        """Suffixes, a function that yields the names at each pass, and the names' types."""
        kind, variable = self.rng.choice(kinds), self.fresh()
        if kind == "int":
            low, high = (self.term("int", names, 0) for _ in range(2))
            text = f"{low.text} % 4 .. {high.text} % 6"
            source = Term(text, lambda env: range(low.value(env) % 4, high.value(env) % 6 + 1))
        elif kind == "ints":
            source = self.term("ints", names, depth)
        else:
            rows = self.term(PLURALS[kind], names, depth - 1)
            source = Term(rows.text, lambda env: self.world.in_order(rows.value(env), kind))
        names = names | {variable: "int" if kind == "ints" else kind}
        tests = [self.term("bool", names, depth) for _ in range(self.rng.choice([0, 1, 1, 2]))]
        text = f"for {variable} in {source.text}" + "".join(f" if {test.text}" for test in tests)

        def passes(env):
            for value in source.value(env):
                if all(test.value(env | {variable: value}) for test in tests):
                    yield env | {variable: value}

        if depth > 0 and self.rng.random() < 0.15:
            more, inner, names = self.clauses(names, 0, ("player", "group", "int"))
            return f"{text} {more}", lambda env: (deeper for each in passes(env) for deeper in inner(each)), names
        return text, passes, names

    def fold(self, word, type, reduce, names, depth, sorts=False):
        suffixes, passes, names = self.clauses(
            names, depth, *([(type,)] if type in PLURALS and self.rng.random() < 0.7 else [])
        )
        keys = [self.term("int", names, depth) for _ in range(self.rng.choice([0, 1, 2]) * sorts)]
        body, by = self.term(type, names, depth * self.rng.randint(0, 1)), ", ".join(key.text for key in keys)

        def value(env):
            ordered = sorted(passes_with_keys(env), key=lambda pair: pair[0]) if keys else passes_with_keys(env)
            return reduce(body.value(each) for _, each in ordered)

        def passes_with_keys(env):
            return (([key.value(each) for key in keys], each) for each in passes(env))

        return Term(f"{word}({body.text} {suffixes}{by and ' by '}{by})", value)

    def pair(self, form, types, apply, names, depth):
        a, b = (self.term(type, names, depth) for type in types)
        return Term(form.format(a.text, b.text), lambda env: apply(a.value(env), b.value(env)))

    def number(self, type, names, depth):
        squares, op = self.world.rows["square"], self.rng.choice("++--**/%")

        def forward(a, b):
            return (squares.index(present(b)) - squares.index(present(a))) % len(squares)

        match self.rng.randrange(10):
            case 0:
                word = self.rng.choice([min, max])
                return self.fold(word.__name__, "int", lambda values: word(values, default=0), names, depth)
            case 1:
                return self.fold("sum", "int", total, names, depth)
            case 2:
                return self.fold("count", "square", lambda values: len(list(values)), names, depth)
            case 3:
                return self.pair("max(abs({}), {})", ("int", "int"), lambda a, b: max(fitting(abs(a)), b), names, 0)
            case 4:
                return self.pair("{}[{} % 3]", ("ints", "int"), lambda a, b: item(a, b % 3), names, depth)
            case 5:
                return self.pair("distance({}, {})", ("square", "square"), forward, names, 0)
            case 6:
                return self.pair(
                    "min(count({}), count({}))", ("squares", "ints"), lambda a, b: min(len(a), len(b)), names, depth
                )
            case _:
                return self.pair(f"({{}} {op} {{}})", ("int", "int"), lambda a, b: arithmetic(op, a, b), names, depth)

    def condition(self, type, names, depth):
        rng = self.rng
        match rng.randrange(9):
            case 0:
                word = rng.choice([any, all])
                return self.fold(word.__name__, "bool", word, names, depth)
            case 1:
                a = self.term("bool", names, depth)
                return Term(f"(not {a.text})", lambda env: not a.value(env))
            case 2:
                a, b = (self.term("bool", names, depth) for _ in range(2))
                return Term(f"({a.text} and {b.text})", lambda env: a.value(env) and b.value(env))
            case 3:
                a, b = (self.term("bool", names, depth) for _ in range(2))
                return Term(f"({a.text} or {b.text})", lambda env: a.value(env) or b.value(env))
            case 4:
                op = rng.choice(list(ORDERINGS))
                return self.pair(f"({{}} {op} {{}})", ("int", "int"), ORDERINGS[op], names, depth)
            case 5:
                row = rng.choice(list(PLURALS))
                return self.pair("({} in {})", (row, PLURALS[row]), lambda a, b: a in b, names, depth)
            case 6:
                return self.pair("({} not in 2 .. {})", ("int", "int"), lambda a, b: not 2 <= a <= b, names, depth)
            case _:
                op, compared = rng.choice(list(EQUALITIES)), rng.choice([*TYPES, *PLURALS, *PLURALS])
                if compared in PLURALS and rng.random() < 0.3:
                    a = self.term(compared, names, 0)
                    return Term(f"({a.text} {op} none)", lambda env: EQUALITIES[op](a.value(env), None))
                return self.pair(f"({{}} {op} {{}})", (compared, compared), EQUALITIES[op], names, depth // 2)

    def rows(self, type, names, depth):
        row = SETS[type]
        match self.rng.randrange(5):
            case 0:
                return self.pair("({} + {})", (type, type), operator.or_, names, depth)
            case 1:
                return self.pair("({} - {})", (type, type), operator.sub, names, depth)
            case 2:
                return self.pair("set({}, {})", (row, row), lambda a, b: frozenset([a, b]) - {None}, names, depth)
            case _:
                return self.fold("set", row, lambda values: frozenset(values) - {None}, names, depth)

    def row(self, type, names, depth):
        squares = self.world.rows["square"]
        if type == "square" and self.rng.random() < 0.4:

            def walk(square, steps):
                return squares[(squares.index(present(square)) - steps) % len(squares)]

            return self.pair("({} - {})", ("square", "int"), walk, names, 0)
        return self.fold("first", type, lambda values: next(values, None), names, depth, sorts=True)
