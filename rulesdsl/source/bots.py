"""Adds a bot file's bot to a merged ruleset, and leaves the rules and the other bots as they were.

The bot decides by a view of its own: the stack with its file right above what that extends, and so beneath the house
rules. Its lines in that view become the `tactics` of its row. A formula or parameter that differs in the view is copied
under a new name, with those that lead from the lines to it. What names something that a layer removed is left out.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rulesdsl.diagnostics import Report, shorten
from rulesdsl.source.layers import Layer
from rulesdsl.source.names import Name, Renamer, declarations, fresh, name_at, row_type
from rulesdsl.source.schema import OWN_KEYS
from rulesdsl.source.tree import Entry, Map, Node, Path, Scalar, Seq, entry_at, half_width, with_entry

_Entries = dict[Path, Entry]
_VALUES = ("params", "formulas")
_MAY_ADD = (*_VALUES, "bots", "state", "columns", "tables", "events", "rules", "invariants", "metrics")
_NOT_CELLS = ("name", "about", "accept_warnings")
_AS_A_LAYER = "a bot file changes only how its own bot plays; put this in a house rule, and name that with `--with`"
_CHANCE = re.compile(r"\b(roll|pick)\s*\(")
_ASSIGNED = re.compile(r"[^=]*?\.\s*(\w+)\s*(?:\[[^=]*\]\s*)?[+-]?=(?!=)|(?:let|(\w+))\b")


def with_bot(shared: Map, view: Map, layers: Sequence[Layer], position: int, report: Report) -> Map:
    """`shared` is the merged tree without the bot file at `position`, and `view` is the bot's own."""
    bot = _BotFile(shared, view, layers, position, report)
    bot.check_what_it_changes()
    return bot.added_to_shared()


def excuse_unread(layers: Sequence[Layer], report: Report) -> None:
    """It is no fault of a bot file if rules that it does not know leave something of it unused."""
    rules = {at for at, layer in enumerate(layers) if layer.source.text and not layer.is_bot}
    for bot in (layer for layer in layers if layer.is_bot and (layer.missing_rules or rules - layer.ancestors)):
        report.withdraw(
            *(each for each in report.diagnostics if each.code == "unread" and each.span.source in bot.sources)
        )


def _reached(start: Iterable[Name], leads_to: Mapping[Name, Iterable[Name]]) -> set[Name]:
    found, pending = set(start), list(start)
    while pending:
        fresh_names = set(leads_to.get(pending.pop(), ())) - found
        found |= fresh_names
        pending += fresh_names
    return found


def _users(uses: Mapping[Name, Iterable[Name]]) -> dict[Name, list[Name]]:
    users: dict[Name, list[Name]] = {}
    for user, names in uses.items():
        for name in names:
            users.setdefault(name, []).append(user)
    return users


class _BotFile:
    def __init__(self, shared: Map, view: Map, layers: Sequence[Layer], position: int, report: Report) -> None:
        self.shared, self.view, self.report = shared, view, report
        self.layer = layers[position]
        beneath = [layers[at] for at in sorted(self.layer.ancestors)]
        self.parents = [each.bot_id for each in beneath if each.is_bot]
        # This file, and the bot files that it extends.
        self.sources = {source for each in (*beneath, self.layer) if each.is_bot for source in each.sources}
        self.inherited = {path: name for each in beneath for path, name in declarations(each.tree).items()}
        self.own = {path: name for path, name in declarations(self.layer.tree).items() if path not in self.inherited}
        self.renamer = Renamer([view])
        self.additions = list(self._additions(self.layer.tree, ()))

    def _additions(self, tree: Map, within: Path) -> Iterator[Path]:
        """The paths of what the file adds. Whatever it changes, other than tactics and values, is reported."""
        for key, entry in tree.each():
            path, value = (*within, key), entry.value
            is_own_cell = ("columns", row_type(within, [self.view]), key) in self.own
            if is_own_cell or (path in self.own and path[0] in _MAY_ADD and len(path) < 4):
                yield path
            elif path[0] in (*OWN_KEYS, "tactics") or (path[0] in _VALUES and within):
                continue
            elif isinstance(value, Map) and not value.short and path not in self.own:
                yield from self._additions(value, path)
            else:
                self._refuse(f"{'add' if path in self.own else 'change'} `{shorten('.'.join(path))}`", entry.key)

    def _refuse(self, deed: str, written: Node) -> None:
        self.report.error("bot-file", f"a bot file cannot {deed}", written.span, _AS_A_LAYER)

    def check_what_it_changes(self) -> None:
        for removed in self.layer.tree.scalars("remove"):
            if removed.text.partition(".")[0].strip() != "tactics" and not removed.broken:
                self._refuse(f"remove `{shorten(removed.text)}`, but only tactics", removed)
        for name, rule in self.layer.tree.section("rules").each():
            if ("rules", name) in self.own:
                if replaced := rule.body.scalar("instead_of"):
                    self._refuse("replace a rule", replaced)
                self._check_statements(rule.body.nodes("do"))

    def _check_statements(self, statements: Sequence[Node]) -> None:
        """A bot's rules are its memory. They run whoever plays, so they must leave the game and its dice alone."""
        fields = {path[2] for path in self.own if path[0] == "state"}
        for block in (each for each in statements if isinstance(each, Map)):
            for key, entry in block.each():
                if isinstance(entry.value, Seq):
                    self._check_statements(entry.value.items)
                elif isinstance(entry.value, Scalar) and not entry.value.broken:
                    text = half_width(entry.value.text).strip()
                    found = _ASSIGNED.match(text)
                    harmless = found and (not found.lastindex or found[1] in fields or ("events", found[2]) in self.own)
                    if _CHANCE.search(text) or (key == "line" and not harmless):
                        self._refuse("do more in a rule than set its own state fields", entry.value)

    def added_to_shared(self) -> Map:
        values: _Entries = {(part, key): entry for part in _VALUES for key, entry in self.view.section(part).each()}
        added = {path: entry for path in self.additions if (entry := entry_at(self.view, path))}
        lines: _Entries = {
            ("tactics", decision, key): line
            for decision, section in self.view.section("tactics").each()
            for key, line in section.body.each()
        }
        uses = {path: self.renamer.names(path, entry) for path, entry in (values | added | lines).items()}
        self._leave_out_what_is_gone(uses, values, added, lines)

        value_uses = {Name("value", path[1]): uses[path] for path in values}
        replaced = {Name("value", path[1]) for path in values if path not in added and self._wrote(values[path])}
        roots = set[Name]().union(*(uses[path] for path in (*added, *lines)))
        needed = _reached(roots, value_uses) & _reached(replaced, _users(value_uses)) - set(self.own.values())
        taken = {name.word for tree in (self.shared, self.view) for name in declarations(tree).values()}
        renames = {name: fresh(f"{name.word}_of_{self.layer.bot_id}", taken) for name in sorted(needed)}
        self._warn_of_unread(replaced - needed)

        tree = self.shared
        for path, entry in values.items():
            if copy := renames.get(Name("value", path[1])):
                tree = with_entry(tree, (path[0], copy), self.renamer.entry(path, entry, renames))
        for path, entry in added.items():
            entry = self.renamer.entry(path, self._with_cells(entry) if path[:-1] == ("bots",) else entry, renames)
            if path[:-1] == ("bots",):
                own = {at: self.renamer.entry(at, line, renames) for at, line in lines.items()}
                entry = entry._replace(value=self._with_tactics(entry.body, own, uses))
            tree = with_entry(tree, path, entry)
        return tree

    def _wrote(self, entry: Entry) -> bool:
        return any(each.key.span.source in self.sources for each in entry.history())

    def _leave_out_what_is_gone(self, uses: dict[Path, set[Name]], *sections: _Entries) -> None:
        """Take out what the bot file wrote that leans on something removed. A shared entry that it replaced is back."""
        present = set(declarations(self.view).values())
        gone = set(self.inherited.values()) - present
        if self.layer.missing_rules:
            # What the file extends is not there to tell what a copy of it has lost.
            gone |= {name for names in uses.values() for name in names if name.space == "action"} - present
        if not gone:
            return
        added = {name: uses[path] for path in uses if path not in self.inherited and (name := name_at(path))}
        gone = _reached(gone, _users(added))
        for section in sections:
            for path in [path for path, entry in section.items() if self._wrote(entry) and uses[path] & gone]:
                if path not in self.own and (shared := entry_at(self.shared, path)):
                    section[path] = shared
                elif path[0] != "bots":
                    del section[path]
        uses |= {path: self.renamer.names(path, each[path]) for each in sections for path in each if uses[path] & gone}

    def _warn_of_unread(self, names: set[Name]) -> None:
        for part in _VALUES:
            for key, entry in self.layer.tree.section(part).each():
                if Name("value", key) in names:
                    message = f"no tactic reads `{key}`, so changing it for this bot has no effect"
                    self.report.warn("unread", message, entry.key.span, _AS_A_LAYER)

    def _with_cells(self, row: Entry) -> Entry:
        """A cell that the row leaves out is that of the bot that the file extends, or else of the default bot."""
        rows = self.view.section("bots")
        columns = self.view.section("columns").section("bot").entries
        cells = {key: each for key, each in rows.section(next(iter(rows.entries))).each() if key in columns}
        for parent in self.parents:
            cells |= {key: each for key, each in rows.section(parent).each() if key not in _NOT_CELLS}
        return row._replace(value=row.body._replace(entries=cells | row.body.entries))

    def _with_tactics(self, row: Map, lines: Mapping[Path, Entry], uses: Mapping[Path, set[Name]]) -> Map:
        """The row with its lines at each decision, as far as the last one that is not the shared one."""
        written = row.entries.get("own_tactics_for")
        actions = written.value.items if written and isinstance(written.value, Seq) else [written and written.value]
        shut_out = {Name("action", each.text.strip()) for each in actions if isinstance(each, Scalar)}
        by_decision: dict[str, _Entries] = {key: {} for key in self.shared.section("tactics").entries}
        for path, line in lines.items():
            if self._wrote(line._replace(earlier=None)) or not uses[path] & shut_out:
                by_decision.setdefault(path[1], {})[path] = line
        start = Scalar("", self.layer.tree.span._replace(end=self.layer.tree.span.start))
        for decision, mine in by_decision.items():
            while mine and (last := entry_at(self.shared, (*mine,)[-1])) and last.value is mine[(*mine,)[-1]].value:
                mine.popitem()
            shared = (("tactics", decision, key) for key in self.shared.section("tactics").section(decision).entries)
            mine |= {path: Entry(start, start) for path in shared if path not in lines}
            for path, line in mine.items():
                row = row if entry_at(row, path) else with_entry(row, path, line, self.view)
        return row
