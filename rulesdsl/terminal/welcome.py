"""The questions that come before a game."""

import re
import sys
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from rulesdsl.engine.compiled import Compiled
from rulesdsl.table.seating import LONGEST_NAME, good_names
from rulesdsl.terminal.console import yes_or_no
from rulesdsl.terminal.lines import LineScreen
from rulesdsl.terminal.prompts import Prompt
from rulesdsl.terminal.style import YELLOW
from rulesdsl.terminal.text import styled
from rulesdsl.terminal.typed import Unclear, among, number, split
from rulesdsl.terminal.words import COMMANDS, Say

_T = TypeVar("_T")


def _ask(say: Say, prompt: Prompt, understand: Callable[[str], _T]) -> _T:
    screen = LineScreen(say, sys.stdout if sys.stdout.isatty() else sys.stderr)
    while True:
        line = screen.ask(prompt).strip()
        if among(line, COMMANDS["quit"]):
            raise EOFError
        try:
            if not among(line, COMMANDS["help"]):
                return understand(line)
        except Unclear as error:
            screen.note(styled(str(error), YELLOW))


def ask_who_plays(compiled: Compiled, players: int | None) -> tuple[list[str], int | None]:
    """The people, and how many play in all. Raises `EOFError` if nobody stays to say."""
    say, allowed = Say(compiled.lang), compiled.program.players
    most = players or allowed[-1]

    def names(line: str) -> list[str]:
        parts = re.split("[,、，]", line) if re.search("[,、，]", line) else line.split()
        people = [" ".join(unicodedata.normalize("NFC", part).split()) for part in parts if part.strip()]
        if len(people) > most:
            raise Unclear(say("too_many", most=most))
        if not good_names(people):
            raise Unclear(say("bad_names", most=LONGEST_NAME))
        return people

    people = _ask(say, Prompt(styled(say("who_plays")), enter=say("watch")), names)
    low, high = max(allowed[0] - len(people), 0), allowed[-1] - len(people)
    if players or not people or low == high:
        return people, players
    usual = max(compiled.player_count(None) - len(people), low)

    def bots(line: str) -> int:
        count = number("".join(split(line))) if line else usual
        if count is None or not low <= count <= high:
            raise Unclear(say("from_to", low=low, high=high))
        return count

    question = styled(say("how_many_bots", low=low, high=high, usual=usual))
    return people, len(people) + _ask(say, Prompt(question), bots)


def confirm(say: Say, question: str) -> bool:
    prompt, understand = yes_or_no(say, styled(question))
    return _ask(say, prompt, lambda line: understand(split(line)))
