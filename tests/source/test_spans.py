"""A span is exact, however its scalar is quoted or folded."""

import pytest

from tests.check.helpers import only_error

WRITTEN = [
    "params:\n  a: 1 + oops",
    "params: {a: 1 + oops}",
    "name: 🎲 東京 é\nparams:\n  a: 1 + oops",
    "params:\n  a: 1 +\n     2 +\n\n     oops",
    "params:\n  a: '1 + oops'",
    'params:\n  a: "1 +\n     oops"',
    'params:\n  a: "\\x31 \\u002b\\t\\U00000032 + \\\n     oops"',
    "params:\n  a: >\n    1 +\n\n      2 +\n    oops\n",
    "params:\n  a: |-  # oops is below\n    1 +\n    oops\n",
    "params:\n  a: １　＋　oops",
    "events:\n  setup: 'It''s {current}''s {oops}.'",
    'events:\n  setup: "\\"{{\\\\}}\\" {oops}"',
    "events:\n  setup: >\n    One line,\n    and {1,\n    oops}.\n",
    '{"events": {"setup": "\\ud83c\\udfb2 \\u6771 {oops}"}}',
    "formulas:\n  f(player,   oops other): 1",
    "formulas:\n  f:\n    - 1 if true\n    - >\n      2 +\n      oops",
]


@pytest.mark.parametrize("text", WRITTEN)
def test_the_span_is_the_word_itself(text):
    error = only_error(text)
    start = text.rindex("oops")
    assert (error.span.start, error.span.end) == (start, start + 4)
    assert (error.line, error.column) == (text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start))


def test_an_error_prints_with_its_line_carets_and_mend():
    text = "state: {square: {owner: player}}\nformulas:\n  mine(player, square): square.onwer == player\n"
    assert str(only_error(text)) == (
        "error[unknown-name]: a square has no field `onwer`\n"
        " --> rules.yaml:3:32\n"
        "3 |   mine(player, square): square.onwer == player\n"
        "  |                                ^^^^^\n"
        "  = did you mean `owner`?"
    )
