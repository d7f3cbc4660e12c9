"""Asks people for their own throws and cards."""

from collections.abc import Sequence

from rulesdsl.engine.inputs import CardDraw, Throw
from rulesdsl.table import chance_moves
from rulesdsl.terminal.console import Console, unknown
from rulesdsl.terminal.prompts import Prompt
from rulesdsl.terminal.typed import Refused, Unclear, among, match, menu_number
from rulesdsl.terminal.words import OFF, THROW


def ask_throw(console: Console, throw: Throw) -> tuple[int, ...] | None:
    """The faces of real dice, or None once the person has asked the seed to throw."""
    if console.table.setup.manual_dice:
        return _ask_dice(console, throw)

    def understand(words: Sequence[str]) -> None:
        if words and not among("".join(words), (*THROW, "r", "t", "1")):
            raise Unclear(console.say("throw_first"))

    heading = console.to(throw.player, console.say("your_throw"))
    return console.ask(Prompt(heading, enter=console.say("throw"), player=throw.player), understand)


def _ask_dice(console: Console, throw: Throw) -> tuple[int, ...]:
    say, kind = console.say, "die" if throw.dice == 1 else "dice"

    def understand(words: Sequence[str]) -> tuple[int, ...]:
        if any(among(word, OFF) for word in words):
            raise Refused(say("off"))
        faces = " ".join(words).replace("+", " ").replace("-", " - ").split()
        if len(faces) == 1 and throw.sides < 10:
            faces = list(faces[0])
        dice = tuple(int(face) if face.isdecimal() and len(face) < 9 else 0 for face in faces)
        if not chance_moves.fits(throw, dice):
            raise Unclear(chance_moves.bad_dice(throw, say))
        return dice

    example = " ".join(str(1 + (2 + die) % throw.sides) for die in range(throw.dice))
    heading = console.to(throw.player, say(f"type_{kind}", dice=throw.dice, example=example))
    return console.ask(Prompt(heading, player=throw.player), understand)


def ask_card(console: Console, draw: CardDraw) -> int:
    naming = console.session.naming
    whole = {card: chance_moves.card_names(naming, card) for card in console.program.piles.ranges[draw.deck]}
    names = {card: whole[card] for card in draw.cards}

    def understand(words: Sequence[str]) -> int:
        if not words:
            raise Unclear(console.say("no_default"))
        if len(words) == 1 and (position := menu_number(words[0], len(names))) is not None:
            return draw.cards[position]
        found = match(words, names, inside=True)
        if (anywhere := match(words, whole, inside=True)).used > found.used or (anywhere.exact and not found.exact):
            raise Refused(console.say("card_gone"))
        if found.used < len(words):
            raise unknown(console.say, words)
        return console.one(found, words, names)

    heading = console.to(draw.player, console.say("which_card", deck=console.view.name("deck", draw.deck)))
    menu, ids = [each[-1] for each in names.values()], [each[0] for each in names.values()]
    return console.ask(Prompt(heading, menu, complete=lambda before: ids, player=draw.player), understand, ids)
