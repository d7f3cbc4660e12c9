"""The questions that come before a game."""

import re
import shutil
import sys
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.compiled import Compiled
from rulesdsl.table.listing import RecentGame
from rulesdsl.table.seating import LONGEST_NAME, good_names
from rulesdsl.terminal.console import choose, unknown, yes_or_no
from rulesdsl.terminal.lines import LineScreen
from rulesdsl.terminal.prompts import Prompt
from rulesdsl.terminal.style import BOLD, YELLOW
from rulesdsl.terminal.text import Text, fit, flow, size, styled, wrap
from rulesdsl.terminal.typed import Match, Unclear, among, match, menu_number, number, split
from rulesdsl.terminal.words import COMMANDS, NONE, Say

_T = TypeVar("_T")


def _screen(say: Say) -> LineScreen:
    return LineScreen(say, sys.stdout if sys.stdout.isatty() else sys.stderr)


def _ask(say: Say, prompt: Prompt, understand: Callable[[str], _T], help: Sequence[Text] = ()) -> _T:
    screen = _screen(say)
    while True:
        line = screen.ask(prompt).strip()
        if among(line, COMMANDS["quit"]):
            raise EOFError
        try:
            if not among(line, COMMANDS["help"]):
                return understand(line)
            screen.page(help)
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


def ask_level(say: Say, levels: Mapping[str, str]) -> str:
    """The bot of the level that is chosen."""
    names = [(say(level), level, bot) for level, bot in levels.items()]
    prompt = Prompt(styled(say("which_level")), [f"{label} ({bot})" for label, _, bot in names], say("normal"))
    return _ask(say, prompt, lambda line: names[choose(say, split(line), names)][2] if line else levels["normal"])


def ask_house_rules(say: Say, rules: Mapping[str, tuple[str, str]], load: Callable[[Sequence[str]], _T]) -> _T:
    """What `load` makes of the ids that are chosen. If it raises an error, that is told, and they are asked again."""
    ids, names = list(rules), {id: (id, name) for id, (name, _) in rules.items()}
    columns = max(shutil.get_terminal_size().columns - 3, 20)

    def described(chosen: Iterable[str]) -> list[Text]:
        lines = (styled(f"{ids.index(id) + 1} {rules[id][0]}: ", BOLD) + styled(rules[id][1].strip()) for id in chosen)
        return [part for line in lines for part in wrap(line, columns, 3)]

    def understand(line: str) -> _T:
        words, chosen = [word for word in split(line) if not among(word, NONE)], dict[str, None]()
        while words:
            position = menu_number(words[0], len(ids))
            found = match(words, names, inside=True) if position is None else Match([ids[position]], 1)
            if len(found.found) != 1:
                raise unknown(say, words)
            chosen[found.found[0]], words = None, words[found.used :]
        try:
            loaded = load(list(chosen))
        except RulesetError as error:
            first = next(each for each in error.diagnostics if each.severity == "error")
            raise Unclear(f"{first.message}: {first.hint}" if first.hint else first.message) from None
        except ValueError as error:
            raise Unclear(str(error)) from None
        _screen(say).page(described(chosen))
        return loaded

    items = Prompt([], [name for name, _ in rules.values()]).items
    room = max(map(size, items))
    menu = flow([fit(item, room) for item in items], columns, "  ")
    prompt = Prompt(styled(say("which_house_rules")), enter=say("no_house_rules"), context=menu)
    return _ask(say, prompt, understand, described(ids))


def ask_which_game(say: Say, games: Sequence[RecentGame]) -> str:
    """The path of the game that is chosen."""
    menu = [
        say("recent_game", when=game.when, rules=game.rules, who=", ".join(game.players), turn=game.turns)
        for game in games
    ]
    options = [game.players for game in games]
    prompt = Prompt(styled(say("which_game")), menu, say("newest"))
    return _ask(say, prompt, lambda line: games[choose(say, split(line), options) if line else 0].path)


def confirm(say: Say, question: str) -> bool:
    prompt, understand = yes_or_no(say, styled(question))
    return _ask(say, prompt, lambda line: understand(split(line)))
