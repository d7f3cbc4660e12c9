"""Puts a question until it is answered, with the table's commands at hand all the while."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from rulesdsl.diagnostics import shorten
from rulesdsl.engine.keeper import Keeper
from rulesdsl.engine.moves import Answer, Question
from rulesdsl.engine.saves import Setup
from rulesdsl.loading import Loaded
from rulesdsl.program.types import members
from rulesdsl.terminal import pages
from rulesdsl.terminal.journal import Journal
from rulesdsl.terminal.options import reads_secrets
from rulesdsl.terminal.prompts import Prompt, Screen
from rulesdsl.terminal.saving import default_path
from rulesdsl.terminal.style import GREEN, YELLOW, player_style
from rulesdsl.terminal.text import Text, bare, styled
from rulesdsl.terminal.typed import Match, Refused, Unclear, match, menu_number, split
from rulesdsl.terminal.viewer import Viewer
from rulesdsl.terminal.words import COMMANDS, Say

_T = TypeVar("_T")
_LOG_LINES = 40


class Leave(Exception):
    """Somebody has typed `quit`."""


class Again(Exception):
    """The question is dropped, and whatever the game now waits for is asked afresh."""


def unknown(say: Say, words: Sequence[str]) -> Unclear:
    return Unclear(say("unknown", typed=shorten(" ".join(words), 30)) if words else say("no_default"))


def choose(say: Say, words: Sequence[str], options: Sequence[Sequence[str]]) -> int:
    """The position in a menu that the words pick, by its number or by one of its names."""
    if len(words) == 1 and (position := menu_number(words[0], len(options))) is not None:
        return position
    found = match(words, dict(enumerate(options)))
    if len(found.found) != 1 or found.used < len(words):
        raise unknown(say, words)
    return found.found[0]


def yes_or_no(say: Say, heading: Text) -> tuple[Prompt, Callable[[Sequence[str]], bool]]:
    """A question to which Enter says no."""
    options = [("yes", "はい"), ("no", "いいえ")]
    prompt = Prompt(heading, [say("yes"), say("no")], say("no"))
    return prompt, lambda words: bool(words) and choose(say, words, options) == 0


class Desk:
    def __init__(self, loaded: Loaded, setup: Setup, viewer: Viewer, journal: Journal, screen: Screen) -> None:
        self.loaded, self.setup, self.viewer, self.journal, self.screen = loaded, setup, viewer, journal, screen
        self.session, self.program, self.say = viewer.session, viewer.program, viewer.say
        self.keeper: Keeper | None = None
        self.people = members(setup.people)
        # With several people at one screen, no secret may stay on it.
        self.shared = len(self.people) > 1
        viewer.reader = None if self.shared else next(iter(self.people), None)
        self._prompt = Prompt([])
        self._unsaved = False

    def name(self, player: int) -> Text:
        return styled(self.session.naming.players[player], player_style(player))

    def to(self, player: int, words: str) -> Text:
        return self.name(player) + styled(f": {words}")

    def names(self, type: str, rows: Iterable[int]) -> dict[int, tuple[str, ...]]:
        """What each row may be called."""
        return {row: (self.session.naming.ids[type][row], self.viewer.name(type, row)) for row in rows}

    def spellings(self, names: Mapping[int, Sequence[str]]) -> list[str]:
        """One word for each, to complete: its id, or its name where that is in another script."""
        return [(each[0] if each[1].isascii() else each[1]).replace(" ", "_") for each in names.values()]

    def one(self, found: Match[int], words: Sequence[str], names: Mapping[int, Sequence[str]]) -> int:
        """The one thing that was matched. Among things of one name, such as twin cards, the first will do."""
        labels = list(dict.fromkeys(names[key][-1] for key in found.found))
        if len(labels) == 1:
            return found.found[0]
        if not labels:
            raise unknown(self.say, words)
        typed = shorten(" ".join(words[: found.used]), 30)
        raise Unclear(self.say("ambiguous", typed=typed, choices=" / ".join(labels[:8] + ["..."] * (len(labels) > 8))))

    def describe(self, answer: Answer, with_args: bool = True) -> str:
        action = self.program.actions[answer[0]]
        pairs = zip(action.args, answer[1][action.bound :], strict=False) if with_args else ()
        values = [
            (arg.label, bare(self.viewer.value(value, arg.type)))
            for arg, value in pairs
            if value != arg.type.zero or len(action.args) < 3
        ]
        parts = [f"{label} {value}" if len(action.args) > 1 else value for label, value in values]
        return f"{action.label}: {'; '.join(parts)}" if parts else action.label

    def ask(self, prompt: Prompt, understand: Callable[[Sequence[str]], _T], own: Iterable[str] = ()) -> _T:
        """`understand` raises `Unclear` or `Refused` to have it asked again. Its `own` words hide commands."""
        offered, hidden = prompt.complete, {0: tuple(own)}
        prompt = replace(prompt, complete=lambda before: self._completions(before, offered))
        while True:
            self._prompt = prompt
            line = self.screen.ask(prompt).strip()
            self.journal.unread = 0
            words = split(line)
            try:
                command = match(words[:1], COMMANDS)
                if command.exact and (line.startswith("/") or not match(words, hidden).exact):
                    self._run(command.found[0], words[1:], line)
                    continue
                try:
                    return understand(words)
                except Unclear:
                    if not self._look_up(words, line):
                        raise
            except (Unclear, Refused) as error:
                quoting = prompt.secret and isinstance(error, Unclear) and bool(words)
                self.screen.note(styled(self.say("unknown_secret") if quoting else str(error), YELLOW))

    def confirm(self, heading: Text, context: Sequence[Text] = (), player: int | None = None) -> bool:
        prompt, understand = yes_or_no(self.say, heading)
        return self.ask(replace(prompt, context=context, player=player), understand)

    def _completions(self, before: str, offered: Callable[[str], Iterable[str]]) -> list[str]:
        words = split(before)
        if not words:
            return [*offered(before), *map(self.say.command, COMMANDS)]
        command = match(words[:1], COMMANDS)
        type = {"deed": "square", "holdings": "player"}.get(command.found[0]) if command.exact else None
        return self.spellings(self._rows(type)) if type else list(offered(before))

    def _rows(self, type: str) -> dict[int, tuple[str, ...]]:
        return self.names(type, range(len(self.session.naming.ids[type])))

    def _look_up(self, words: Sequence[str], line: str) -> bool:
        """Take the words for the beginning of a command, or for a player or a square, if they can be."""
        command = match(words[:1], COMMANDS)
        if len(command.found) == 1 and not self._prompt.secret:
            self._run(command.found[0], words[1:], line)
            return True
        for type, name in (("player", "holdings"), ("square", "deed")):
            rows = self._rows(type)
            found = match(words, rows)
            whole = found.used == len(words) and len({rows[row][-1] for row in found.found}) == 1
            if whole and not (command.found or self._prompt.secret or words[0].isdecimal()):
                self._run(name, words, line)
                return True
        return False

    def _row(self, type: str, words: Sequence[str], otherwise: int) -> int:
        if not words and otherwise < 0:
            raise Refused(self.say("name_a_square"))
        names = self._rows(type)
        return self.one(match(words, names, inside=True), words, names) if words else otherwise

    def _run(self, command: str, words: Sequence[str], line: str) -> None:
        viewer, screen, say = self.viewer, self.screen, self.say
        asked = viewer.current if self._prompt.player is None else self._prompt.player
        match command:
            case "help":
                screen.page(pages.help_page(say, bool(viewer.squares) and not screen.in_lines))
            case "board":
                screen.board()
            case "deed":
                screen.page(pages.square_page(viewer, self._row("square", words, viewer.place(viewer.current))))
            case "holdings":
                self._holdings(self._row("player", words, asked))
            case "rules":
                typed = " ".join(words)
                found = pages.rules_about(self.loaded, typed) if words else pages.rules_page(self.loaded, say)
                screen.page(found or [styled(say("no_rule", typed=shorten(typed, 30)))])
            case "log":
                screen.page(self.journal.last(_LOG_LINES))
            case "hint":
                self._hint()
            case "undo":
                self.undo()
            case "save":
                self._save("".join(line.split(maxsplit=1)[1:]))
            case _:
                raise Leave if command == "quit" else Again

    def _holdings(self, player: int) -> None:
        lines = (*self.program.view.standings, *self.program.view.holdings)
        if not (self.shared and player == self._prompt.player and any(line.secret for line in lines)):
            self.screen.page(pages.player_page(self.viewer, player))
            return
        self.in_private(player)
        self.viewer.reader = player
        page = pages.player_page(self.viewer, player)
        self.viewer.reader = None
        self.screen.page(page)

    def reads_secrets(self, tactics: bool) -> bool:
        """Of the open decision. The program as it was checked still has every read in plain sight."""
        program, name = self.loaded.compiled.program, self.session.question.decision.name
        return reads_secrets(program, next(each for each in program.decisions if each.name == name), tactics)

    def in_private(self, player: int) -> None:
        """Give the others time to look away."""
        self.ask(Prompt(self.to(player, self.say("look_away")), enter=self.say("show_it")), lambda words: None)

    def _hint(self) -> None:
        pending = self.session.pending
        if not isinstance(pending, Question) or pending.player not in self.people:
            raise Refused(self.say("no_hint"))
        answer = self.session.advice()
        if self.shared and (self.program.actions[answer[0]].secret or self.reads_secrets(tactics=True)):
            self.in_private(pending.player)
        self.screen.note(styled(self.say("hint", move=self.describe(answer)), GREEN))

    def undo(self) -> None:
        if not self.session.undo():
            raise Refused(self.say("no_undo"))
        self.session.max_turns = self.session.turns
        self.journal.take_back()
        self.screen.note(styled(self.say("undone"), GREEN))
        raise Again

    def _save(self, written: str) -> None:
        path, keeper = os.path.expanduser(written.strip("'\"")), self.keeper
        try:
            if "\0" in path:
                raise unknown(self.say, [path])
            if keeper is None or (path and os.path.realpath(path) != os.path.realpath(keeper.path)):
                taken = os.path.isfile(path)
                if taken and not self.confirm(styled(self.say("exists", path=path))):
                    return
                keeper = Keeper(path or default_path(self.setup), self.setup, taken)
            keeper.keep(self.session, always=True)
        except OSError as error:
            raise Refused(self.say("not_saved", path=error.filename, why=error.strerror)) from None
        self.keeper = keeper
        self.screen.note(styled(self.say("saved", path=keeper.path), GREEN))
        if self._unsaved:
            self._unsaved = False
            raise Again

    def keep(self) -> None:
        """Save. Play goes no further until that has worked, so that no later answer can be lost."""
        while self.keeper:
            try:
                self._unsaved = False
                return self.keeper.keep(self.session)
            except OSError as error:
                if not self.screen.live:
                    raise
                failure = self.say("not_saved", path=error.filename, why=error.strerror)
            self._unsaved = True
            context = [styled(self.say("save_elsewhere"))]
            self.ask(Prompt(styled(failure, YELLOW), enter=self.say("try_again"), context=context), lambda words: None)
