"""Shipped rulesets, damaged at random, give diagnostics or a game: never a traceback or a hang.

MONORULES_DAMAGE=5000 runs that many trials of each kind.
"""

import contextlib
import os
import random
import re

import pytest

from rulesdsl import loading
from rulesdsl.diagnostics import UNPRINTABLE, RulesetError
from rulesdsl.source.find import shipped
from rulesdsl.syntax.nodes import KEYWORDS
from tests.support import invoke

TRIALS = int(os.environ.get("MONORULES_DAMAGE", "30"))
TOKEN = re.compile(rb"\w+|[^\w\s]")
ODD = [
    *sorted(KEYWORDS),
    *"[]{}(),:#!&*|>'\"-?%@`\t\\",
    "set()",
    "0",
    "-1",
    "9223372036854775807",
    "1.5",
    "~",
    "“",
    "　",
]
ODD += ["bank", "game", "players", "[]", "{}", "..", "name", "do", "on", "roll(2, 6)", '"x"']


def damage_bytes(content, chance):
    at = chance.randrange(len(content))
    if chance.random() < 0.1:
        return content[: at + 1]
    return (
        content[:at]
        + bytes([chance.randrange(*chance.choice([(256,), (32, 127)]))])
        + content[at + chance.randrange(3) :]
    )


def damage_lines(content, chance):
    lines = content.split(b"\n")
    at, other = chance.randrange(len(lines)), chance.choice(lines)
    line = lines[at]
    value = line.partition(b": ")[0] + b": " + other.partition(b": ")[2]
    lines[at : at + 1] = chance.choice([[], [line, line], [other], [line, other], [b"  " + line], [line[2:]], [value]])
    return b"\n".join(lines) or b" "


def damage_tokens(content, chance):
    tokens = list(TOKEN.finditer(content)) or [re.match(b"", content)]
    at = chance.randrange(len(tokens))
    near = chance.choice(tokens[max(0, at - 30) : at + 30])[0]
    new = chance.choice([b" ", near, chance.choice(tokens)[0], chance.choice(ODD).encode()])
    return content[: tokens[at].start()] + new + content[tokens[at].end() :]


def try_out(path):
    """Whether the ruleset loads."""
    try:
        loaded = loading.load(loading.Recipe(str(path)))
    except RulesetError as error:
        assert any(each.severity == "error" for each in error.diagnostics)
        assert not UNPRINTABLE.search(str(error))
        assert all(0 <= each.span.start <= len(each.span.source.text) for each in error.diagnostics)
        return False
    for name in loaded.scenario_names:
        with contextlib.suppress(RulesetError):
            loaded.scenario(name)
    assert invoke("play", path, "--seed", 1, "--max-turns", 8, "--format", "json").exit_code in (0, 1)
    return True


@pytest.mark.parametrize("damage", [damage_bytes, damage_lines, damage_tokens])
def test_damage_gives_only_diagnostics(damage, tmp_path):
    paths, loads = sorted(shipped().values()), []
    for trial in range(TRIALS):
        chance = random.Random(f"{damage.__name__} {trial}")
        original = chance.choice([shipped()["official"], *paths, *paths])
        content = original.read_bytes()
        # Most of a file is scenarios, whose damage the checker would hardly see.
        content = content.partition(b"\nscenarios:")[0] if chance.random() < 0.7 else content
        for _ in range(chance.choice([1, 1, 2, 5])):
            content = damage(content, chance)
        path = tmp_path / f"{trial}.yaml"
        path.write_bytes(content)
        loads.append(try_out(path))
    assert any(loads)
    assert not all(loads)
