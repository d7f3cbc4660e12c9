"""The file that `monorules new` writes."""

import contextlib
import os
import re
from collections.abc import Sequence
from pathlib import Path

from rulesdsl import loading, places
from rulesdsl.author.emit import quoted
from rulesdsl.diagnostics import UNPRINTABLE, RulesetError
from rulesdsl.loading import Loaded, Recipe
from rulesdsl.source.find import find
from rulesdsl.source.names import fresh
from rulesdsl.verify.suite import run_suite

_HEAD = """\
# A house rule is a layer: it holds only what differs from the rules that it extends.
#   monorules test {file}          runs the scenarios below
#   monorules play {file}          plays a game
#   monorules show {file} events   lists what a rule can be on
name: {title}
about: {about}
extends: {extends}

# Numbers with a name. The option `--set {param}=5` changes one for a single run.
params:
{settings}"""

# This one names nothing but what the engine has, so it fits any game.
_POINTS = """\
  {param}: 10

# What changes in play. Each player now has this field.
state:
  player:
    {field}: int

# A rule says which event it is `on`, `when` it applies, and what to `do`.
rules:
  {rule}:
    on: turn
    when: turn_number == 1
    do: player.{field} += {param}{anchor}

view:
  standings:
    {field}: "{{player.{field}}}"

# A scenario is a test. Play runs until the first throw that its `steps` do not give.
scenarios:
  the first player scores:
    expect:
      - ann.{field} == {param}
"""


def _starters() -> list[tuple[str, str, str, str]]:
    """Each one's text, `about`, parameter and rule. The first is for the official rules, and ships beside them."""
    about, _, body = (places.RULESETS / "starter.txt").read_text(encoding="utf-8").partition("\n")
    points = _POINTS, "Whoever goes first scores some points.", "head_start", "give_head_start"
    return [(body, about, "bonus", "pay_bonus"), points]


def file_for(name: str) -> Path:
    """The file that a name means. A `ValueError` if it can be none."""
    path = Path(name if name.endswith((".yaml", ".yml")) else f"{name}.yaml")
    if UNPRINTABLE.search(name) or re.search("[\t\n]", name) or not path.stem.strip(". ") or path.name.startswith("."):
        raise ValueError(f"`{' '.join(name.split())}` cannot name a ruleset; try a name such as `my_rules`")
    return path


def create(path: Path, recipe: Recipe, base: Loaded) -> None:
    """Write the first starter that passes its scenario on top of `base`. `FileExistsError` if the path is taken."""
    if not path.parent.exists():
        path.parent.mkdir(parents=True)
    with path.open("x", encoding="utf-8") as file:
        try:
            for starter in _starters():
                file.seek(0)
                file.truncate()
                file.write(_text(starter, path, recipe, base))
                file.flush()
                if _passes(path):
                    break
            else:
                loading.load(Recipe(str(path)))
        except BaseException:
            with contextlib.suppress(OSError):
                path.unlink()
            raise


def _passes(path: Path) -> bool:
    try:
        return not run_suite([loading.load(Recipe(str(path)))]).failed
    except RulesetError:
        return False


def _text(starter: Sequence[str], path: Path, recipe: Recipe, base: Loaded) -> str:
    body, about, param, rule = starter
    context, title = base.context, path.stem.replace("_", " ")
    taken = {*context.globals, *context.tree.section("rules").entries, *(name for _, name in context.field_of)}
    parents = [_as_seen_from(path, name) for name in (recipe.ruleset, *recipe.layers)]
    first = next((each.name for each in base.compiled.program.rules if "turn" in each.on and not each.instead_of), "")
    return (_HEAD + body).format(
        file=path.name,
        title=quoted(title[:1].upper() + title[1:]),
        about=about,
        extends=quoted(parents[0]) if len(parents) == 1 else f"[{', '.join(quoted(each, True) for each in parents)}]",
        settings="".join(f"  {name}: {quoted(value)}\n" for name, value in dict(recipe.settings).items()),
        param=fresh(param, taken),
        rule=fresh(rule, taken),
        field=fresh("points", taken),
        anchor=first and f"\n    before: {quoted(first)}",
    )


def _as_seen_from(path: Path, name: str) -> str:
    """`extends` looks beside its file, and the command line in the working folder."""
    found = Path(name) if os.path.isfile(name) else find(name, Path(), path)
    if found is None or found == find(name, None) or os.path.samefile(found, path):
        return name
    return Path(os.path.relpath(found, path.parent)).as_posix()
