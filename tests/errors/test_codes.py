"""The source, the docs and the error tests know the same codes."""

import ast
import re

from rulesdsl.source.yaml_errors import _CAUSES
from tests.support import ROOT

MAKERS = {"mistake", "error", "warn", "warning", "Diagnostic", "Fault"}


def first_words(tree):
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.Call)
            and node.args
            and getattr(node.func, "id", getattr(node.func, "attr", "")) in MAKERS
        ):
            yield from (each.value for each in ast.walk(node.args[0]) if isinstance(each, ast.Constant))


def codes_in_source():
    words = {word for path in (ROOT / "rulesdsl").rglob("*.py") for word in first_words(ast.parse(path.read_bytes()))}
    return {word for word in words if re.fullmatch("[a-z-]+", str(word))} | {cause[1] for cause in _CAUSES}


def test_the_docs_list_every_code_once():
    page, testing = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("diagnostics.md", "testing.md"))
    # The warnings that take play to find are with `validate`, and each has a hyphen in its code.
    listed = re.findall(r"(?m)^\| `([a-z-]+)` \|", page) + re.findall(r"(?m)^\| `([a-z]+-[a-z-]+)` \|", testing)
    assert sorted(listed) == sorted(codes_in_source())


def test_every_code_has_an_error_test():
    rulesets = b"".join(path.read_bytes() for path in (ROOT / "tests").rglob("*.yaml"))
    tested = {code.decode() for code in re.findall(rb"# (?:error|warning): ([a-z-]+)", rulesets)}
    # A folder cannot hold a comment, so `unreadable` is tested with the files that people save.
    assert tested | {"unreadable"} == codes_in_source()
