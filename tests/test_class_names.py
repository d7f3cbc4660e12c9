"""A search for a class by its name finds one thing."""

import ast
from collections import defaultdict

from tests.support import ROOT

# One construct, before and after checking. Each is always written with its module: `nodes.Call`, `ir.Call`.
STAGES = {"syntax/nodes.py", "program/ir.py"}
SAME_CONSTRUCT = {"Unary", "Binary", "Call"}
# A line of the log is public under this name, and a key and its value in YAML has it too.
PUBLIC = {"Entry": {"engine/log.py", "source/tree.py"}}


def test_no_two_unrelated_classes_share_a_name():
    homes = defaultdict(set)
    for path in (ROOT / "rulesdsl").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].add(path.relative_to(ROOT / "rulesdsl").as_posix())
    shared = {name: paths for name, paths in homes.items() if len(paths) > 1}
    assert shared == dict.fromkeys(SAME_CONSTRUCT, STAGES) | PUBLIC
