"""What ships, a line each."""

import re
from pathlib import Path

from rulesdsl import places
from rulesdsl.diagnostics import Report, printable, shorten
from rulesdsl.source.decode import read_source
from rulesdsl.source.find import display_name, shipped
from rulesdsl.source.reader import read_tree
from rulesdsl.source.tree import Map

_KINDS = {".": "game", "games": "game", "editions": "edition", "house_rules": "house rule"}


def catalogue(width: int | None = None) -> list[str]:
    """The name, the kind and the first sentence of the `about` of each ruleset, cut to a width if one is given."""
    folders = {name: path.relative_to(places.RULESETS).parent.as_posix() for name, path in shipped().items()}
    ranks = {folder: rank for rank, folder in enumerate(_KINDS)}
    names = sorted(folders, key=lambda name: (ranks.get(folders[name], len(ranks)), name))
    kinds = {name: _KINDS.get(folder, folder) for name, folder in folders.items()}
    first, second = (max(map(len, column)) for column in (names, kinds.values()))
    lines = [printable(f"{name:{first}}  {kinds[name]:{second}}  {_summary(shipped()[name])}") for name in names]
    return [shorten(line, max(width, first + second + 20)) for line in lines] if width else lines


def _summary(path: Path) -> str:
    tree = read_tree(read_source(path, display_name(path)), Report())
    about = tree.prose("about") or tree.prose("name") if isinstance(tree, Map) else ""
    return re.split(r"(?<=[.!?]) (?=[A-Z])", about)[0]
