"""An AST back to text, with only the brackets that it needs."""

from typing import assert_never

from rulesdsl.syntax import nodes

_CONDITIONAL, _NOT, _COMPARISON, _RANGE, _MINUS, _POSTFIX = 0, 3, 4, 5, 8, 9
_LEVELS = {"or": 1, "and": 2, "..": _RANGE, "+": 6, "-": 6, "*": 7, "/": 7, "%": 7}
_FORMS = {
    "let": "let {} = {}",
    "=": "{} = {}",
    "+=": "{} += {}",
    "-=": "{} -= {}",
    "transfer": "transfer {} {} from {} to {}",
    "ask": "ask {} {}",
    "draw": "draw {} from {}",
    "subset": "subset of {}",
}


def unparse(node: nodes.Expr | nodes.Statement) -> str:
    match node:
        case nodes.Statement(verb, parts):
            return _FORMS.get(verb, verb + " {}").format(*map(_inside, parts))
        case nodes.Phrase(head, suffixes, keys):
            words = [unparse(head) if isinstance(head, nodes.Statement) else _inside(head)]
            for suffix in suffixes:
                opening = f"for {suffix.variable.id} in" if suffix.variable else suffix.word
                words.append(f"{opening} {_inside(suffix.value)}")
            return " ".join(words) + (f" by {', '.join(map(_inside, keys))}" if keys else "")
        case _:
            return _printed(node)[0]


def _inside(node: nodes.Expr, least: int = _CONDITIONAL) -> str:
    text, level = _printed(node)
    return text if level >= least else f"({text})"


def _printed(node: nodes.Expr) -> tuple[str, int]:
    match node:
        case nodes.Number(value):
            return str(value), _POSTFIX
        case nodes.String(text):
            return (f"'{text}'" if '"' in text else f'"{text}"'), _POSTFIX
        case nodes.Name(id):
            return id, _POSTFIX
        case nodes.FieldAccess(base, name):
            return f"{_inside(base, _POSTFIX)}.{name.id}", _POSTFIX
        case nodes.Item(base, index):
            return f"{_inside(base, _POSTFIX)}[{_inside(index)}]", _POSTFIX
        case nodes.Unary("not", operand):
            return f"not {_inside(operand, _NOT)}", _NOT
        case nodes.Unary(_, operand):
            return f"-{_inside(operand, _MINUS)}", _MINUS
        case nodes.Binary(op, left, right):
            level = _LEVELS.get(op, _COMPARISON)
            chains = level not in (_COMPARISON, _RANGE)
            return f"{_inside(left, level + (not chains))} {op} {_inside(right, level + 1)}", level
        case nodes.Conditional(test, then, otherwise):
            return f"if {_inside(test)} then {_inside(then)} else {_inside(otherwise)}", _CONDITIONAL
        case nodes.Call(function, [nodes.Phrase() as comprehension], [None]):
            return f"{function.id}({unparse(comprehension)})", _POSTFIX
        case nodes.Call(function, args, names):
            shown = [(f"{name.id} = " if name else "") + _inside(arg) for name, arg in zip(names, args, strict=True)]
            return f"{function.id}({', '.join(shown)})", _POSTFIX
        case nodes.Phrase():
            return f"({unparse(node)})", _POSTFIX
        case _:
            assert_never(node)
