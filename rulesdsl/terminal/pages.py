"""What can be looked up at the table."""

from collections.abc import Sequence

from rulesdsl.diagnostics import width
from rulesdsl.loading import Loaded
from rulesdsl.table import rulebook
from rulesdsl.table.view import Labelled, SeatView
from rulesdsl.terminal.board import band, square_status
from rulesdsl.terminal.layout import labelled
from rulesdsl.terminal.style import BOLD, DIM, GREEN, player_style
from rulesdsl.terminal.text import Text, fit, joined, styled
from rulesdsl.terminal.words import COMMANDS, Say


def _indented(facts: list[Labelled]) -> list[Text]:
    return [[("  ", ""), *line] for line in labelled(facts)]


def help_page(say: Say, with_board: bool) -> list[Text]:
    room = max(width(say.usage(name)) for name in COMMANDS) + 2
    commands = [
        [("  ", ""), *fit(styled(say.usage(name), BOLD), room), *styled(say(f"about_{name}"))] for name in COMMANDS
    ]
    return [styled(say("help_answers")), *commands, *([styled(say("help_board"))] if with_board else [])]


def square_page(view: SeatView, square: int) -> list[Text]:
    places = {player: view.place(player) for player in view.remaining}
    name = styled(view.name("square", square), band(view.color(square)))
    return [
        name + square_status(view, square, places, brief=bool(view.program.view.details)),
        *_indented(view.details(square)),
    ]


def player_page(view: SeatView, player: int) -> list[Text]:
    name = styled(view.naming.players[player], player_style(player))
    if player not in view.remaining:
        return [name + styled(f"  {view.say('out')}", DIM)]
    facts = {label: text for label, text in view.standing(player) + view.holdings(player) if text}
    return [name, *_indented(list(facts.items()))]


def odds_line(view: SeatView, say: Say, odds: Sequence[float]) -> Text:
    """Each remaining player's chance of winning, the best first."""
    players = sorted(view.remaining, key=lambda player: -odds[player])
    parts = [styled(view.naming.players[each], player_style(each)) + styled(f" {odds[each]:.0%}") for each in players]
    return styled(say("odds"), GREEN) + joined(parts, ", ")


def rules_page(loaded: Loaded, say: Say) -> list[Text]:
    return [*_chapters(rulebook.rule_book(loaded)), styled(say("more_rules"), DIM)]


def rules_about(loaded: Loaded, word: str) -> list[Text]:
    return _chapters(rulebook.rules_about(loaded, word))


def _chapters(chapters: Sequence[rulebook.Chapter]) -> list[Text]:
    lines = []
    for title, paragraphs in chapters:
        lines += [styled(title, BOLD), *(styled("- ", DIM) + styled(each) for each in paragraphs)]
    return lines
