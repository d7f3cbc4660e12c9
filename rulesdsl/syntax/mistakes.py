"""Says what a text that does not parse was meant to be."""

import re
import unicodedata

import lark

from rulesdsl.diagnostics import RulesetError, mistake
from rulesdsl.source.tree import Scalar
from rulesdsl.syntax.nodes import KEYWORDS

# What stands at the place where parsing stopped, and its mend.
_FOREIGN = (
    (r"&&?", "write `and`"),
    (r"\|\|?", "write `or`"),
    (r"!(?!=)", "write `not`"),
    (r"=(?!=)", "write `==` to compare; `=` assigns"),
)
_FORMS = {
    "header": "a `for` is written `s in squares if s.owner == player`",
    "signature": "a signature is written `name(player, int amount)`",
    "hole": "a hole is written `{player}` or `{amount as cash}`; `{{` and `}}` are plain braces",
}


def check_characters(scalar: Scalar, text: str) -> None:
    """Beyond ASCII, only the letters of names may stand outside quotes."""
    for position, char in enumerate(text):
        if not char.isascii() and not f"a{char}".isidentifier():
            name = unicodedata.name(char, "unknown character").lower()
            raise mistake("syntax", f"`{char}` ({name}) cannot stand here", scalar.within(position, position + 1))


def syntax_error(scalar: Scalar, text: str, error: lark.UnexpectedInput, start: str) -> RulesetError:
    token = getattr(error, "token", None)
    if token is not None and token.type == "$END":
        end = len(text.rstrip())
        hint = "a bracket is still open" if text.count("(") > text.count(")") else _FORMS.get(start, "")
        message = "this ends too early" if end else "this is empty"
        return mistake("syntax", message, scalar.within(max(0, end - 1), end), hint)
    position = error.pos_in_stream or 0
    for pattern, hint in _FOREIGN:
        if found := re.compile(pattern).match(text, position):
            return mistake("syntax", f"`{found[0]}` cannot stand here", scalar.within(*found.span()), hint)
    seen = str(token) if token is not None else text[position]
    hint = f"`{seen}` is a keyword, so it cannot be a name" if seen in KEYWORDS else _FORMS.get(start, "")
    span = scalar.within(position, position + len(seen))
    return mistake("syntax", f"`{span.text}` cannot stand here", span, hint)
