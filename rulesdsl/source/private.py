"""Keeps apart the names that belong to one layer: those under its `private`, and all that a bot file adds.

Layers merge by name, so such a name is given a longer one, throughout its own layer, when another layer has it too.
Otherwise it stays as it is written, and so it reads in `show`, in results and in saved games.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import PurePath

from rulesdsl.diagnostics import Diagnostic, Note, Report, shorten, suggest
from rulesdsl.source.layers import Layer
from rulesdsl.source.names import Renamer, Renames, Symbol, declarations, fresh, name_at
from rulesdsl.source.tree import Entry, Map, Path, Scalar

_MAY_BE_PRIVATE = ("params", "formulas", "events", "state", "columns", "rules", "invariants", "metrics")


def keep_apart(layers: Sequence[Layer], report: Report) -> list[Layer]:
    """The layers, with no private name of one in any other."""
    if not any(layer.is_bot or layer.tree.scalars("private") for layer in layers):
        return list(layers)
    separator = _Separator(layers)
    for position, renames in [(at, separator.of_private(at, report)) for at in range(len(layers))]:
        separator.rename(position, renames)
    for position in [at for at, layer in enumerate(layers) if layer.is_bot]:
        separator.seat_bot(position)
        renames = separator.of_bot(position)
        for at, layer in enumerate(layers):
            if layer.is_bot and position in (at, *layer.ancestors):
                separator.rename(at, renames)
    return separator.layers


def seen_by(layers: Sequence[Layer], position: int) -> list[Map]:
    """The tree of a layer and those of all that it extends, the latest first."""
    return [layers[each].tree for each in sorted({position, *layers[position].ancestors}, reverse=True)]


def _stem(layer: Layer) -> str:
    """The file's name, as a name of the language."""
    stem = re.sub(r"\W+", "_", PurePath(layer.source.name).stem).strip("_")
    return stem if stem.isidentifier() else f"file_{stem}"


def _slots(path: Path, name: Symbol) -> set[Path]:
    """What a declaration occupies. Two row types may have a field of one name, but a resource is every type's."""
    if name.space == "field":
        return {(*name, path[1]), (*name, "")} if path[2:] else {(*name, "")}
    return {("value", name.word) if name.space == "action" else name}


class _Separator:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = list(layers)
        self._declared = [declarations(layer.tree) for layer in layers]
        self._taken = {name.word for declared in self._declared for name in declared.values()}
        self._used = cache(self._find_used)

    def _find_used(self, position: int) -> set[Symbol]:
        tree, renamer = self.layers[position].tree, Renamer(seen_by(self.layers, position))
        removed = (tuple(each.text.partition("(")[0].strip().split(".")) for each in tree.scalars("remove"))
        used = {name for path in removed for end in range(5) if (name := name_at(path[:end]))}
        return used.union(*(renamer.names((key,), entry) for key, entry in tree.each()))

    def _occupied(self, positions: Sequence[int]) -> set[Path]:
        declared = [each for at in positions for each in self._declared[at].items()]
        return {max(_slots(path, name)) for path, name in declared}

    def _longer(self, name: Symbol, layer: Layer) -> str:
        return fresh(name.word if name.word == _stem(layer) else f"{name.word}_of_{_stem(layer)}", self._taken)

    def of_private(self, position: int, report: Report) -> Renames:
        """New names for those of a layer's private names that another layer declares or uses."""
        layer, renames = self.layers[position], dict[Symbol, str]()
        private = self._private(position, report)
        others = [at for at in range(len(self.layers)) if at != position] if private else []
        occupied = self._occupied(others)
        inherited = {name for at in layer.ancestors if private for name in self._declared[at].values()}
        for path, name in private.items():
            used = name not in inherited and any(name in self._used(at) for at in others)
            if name not in renames and (used or _slots(path, name) & occupied):
                renames[name] = self._longer(name, layer)
        return renames

    def _private(self, position: int, report: Report) -> dict[Path, Symbol]:
        listed = {each.text: each for each in self.layers[position].tree.scalars("private") if not each.broken}
        declared = self._declared[position]
        allowed = {path: name for path, name in declared.items() if path[0] in _MAY_BE_PRIVATE}
        words, homes = {name.word for name in allowed.values()}, {path[-1]: path[0] for path in declared}
        for word, written in listed.items():
            if word in homes and word not in words:
                message = f"`{word}` cannot be private, as players and saved games name what is under `{homes[word]}`"
                report.error("wrong-value", message, written.span, "take it out of `private`")
            elif word not in words and word not in report.lost:
                hint = f"write just `{word.rpartition('.')[2]}`" if word.rpartition(".")[2] in words else ""
                message = f"this file declares no `{shorten(word)}` to keep private"
                report.error("unknown-name", message, written.span, hint or suggest(word, sorted(words), "names"))
        return {path: name for path, name in allowed.items() if name.word in listed}

    def _added(self, position: int) -> dict[Path, Symbol]:
        beneath = [self._declared[at] for at in self.layers[position].ancestors]
        return {path: name for path, name in self._declared[position].items() if not any(path in d for d in beneath)}

    def seat_bot(self, position: int) -> None:
        """Settle which bot a bot file stands for. One that adds none gets one, named after the file."""
        layer = self.layers[position]
        stem, tree = _stem(layer), layer.tree
        added = [path[1] for path in self._added(position) if path[0] == "bots"]
        if not added:
            key, rows = Scalar(stem, tree.span._replace(end=tree.span.start)), tree.section("bots")
            added = [fresh(stem, {name.word for at in layer.ancestors for name in self._declared[at].values()})]
            rows = Map(rows.entries | {added[0]: Entry(key, Map({}, key.span))}, key.span)
            tree = tree._replace(entries=tree.entries | {"bots": Entry(key, rows)})
            self._declared[position] = declarations(tree)
            self._taken.add(added[0])
        self.layers[position] = replace(layer, tree=tree, bot_id=stem if stem in added else added[0])

    def of_bot(self, position: int) -> Renames:
        """New names for those that a bot file adds and that the rules or an earlier bot file have too."""
        layer = self.layers[position]
        occupied = self._occupied([at for at, each in enumerate(self.layers) if at < position or not each.is_bot])
        occupied |= {("value", name) for each in self.layers if each is not layer for name in each.bot_names}
        # The rules may use a word that nothing declares, as they do the built-in functions.
        used = set[Symbol]().union(*(self._used(at) for at, each in enumerate(self.layers) if not each.is_bot))
        clashing = [
            name
            for path, name in self._added(position).items()
            if _slots(path, name) & occupied or (path[0] in ("params", "formulas") and name in used)
        ]
        return {name: self._longer(name, layer) for name in dict.fromkeys(clashing)}

    def rename(self, position: int, renames: Renames) -> None:
        if renames:
            layer = self.layers[position]
            tree = Renamer(seen_by(self.layers, position)).tree(layer.tree, renames)
            bot_id = renames.get(Symbol("value", layer.bot_id), layer.bot_id)
            self.layers[position] = replace(layer, tree=tree, renamed={**renames, **layer.renamed}, bot_id=bot_id)
            self._declared[position] = declarations(tree)


def explain_private(layers: Sequence[Layer], report: Report) -> None:
    """Where a name is missing because it is private to another file, say that in place of the usual hint."""
    private = {each.text: (layer, each) for layer in layers for each in layer.tree.scalars("private")}
    for found in report.diagnostics if private else ():
        if found.code in ("unknown-name", "unknown-key", "remove-missing"):
            owner, written = private.get(found.span.text.rpartition(".")[2], (None, None))
            if owner and written and found.span.source not in owner.sources:
                note = Note(f"`{written.text}` is private to {owner.source.name}", written.span)
                report.withdraw(found)
                report.add(Diagnostic(found.code, found.message, found.span, "declare your own in this file", (note,)))
