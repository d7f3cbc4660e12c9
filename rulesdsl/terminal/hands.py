"""Asks people for their own throws and cards."""

from collections.abc import Sequence

from rulesdsl.engine.inputs import Drawing, Throw
from rulesdsl.terminal.desk import Desk, unknown
from rulesdsl.terminal.prompts import Prompt
from rulesdsl.terminal.typed import Refused, Unclear, among, match, menu_number
from rulesdsl.terminal.words import OFF, THROW


def start_throw(desk: Desk, throw: Throw) -> None:
    def understand(words: Sequence[str]) -> None:
        if words and not among("".join(words), (*THROW, "r", "t", "1")):
            raise Unclear(desk.say("throw_first"))

    heading = desk.to(throw.player, desk.say("your_throw"))
    desk.ask(Prompt(heading, enter=desk.say("throw"), player=throw.player), understand)


def ask_dice(desk: Desk, throw: Throw) -> tuple[int, ...]:
    say, kind = desk.say, "die" if throw.dice == 1 else "dice"

    def understand(words: Sequence[str]) -> tuple[int, ...]:
        if any(among(word, OFF) for word in words):
            raise Refused(say("off"))
        faces = " ".join(words).replace("+", " ").replace("-", " - ").split()
        if len(faces) == 1 and throw.sides < 10:
            faces = list(faces[0])
        if len(faces) != throw.dice or not all(
            f.isdecimal() and len(f) < 9 and 1 <= int(f) <= throw.sides for f in faces
        ):
            raise Unclear(say(f"bad_{kind}", dice=throw.dice, sides=throw.sides))
        return tuple(map(int, faces))

    example = " ".join(str(1 + (2 + die) % throw.sides) for die in range(throw.dice))
    heading = desk.to(throw.player, say(f"type_{kind}", dice=throw.dice, example=example))
    return desk.ask(Prompt(heading, player=throw.player), understand)


def ask_card(desk: Desk, drawing: Drawing) -> int:
    whole = desk.names("card", desk.program.piles.ranges[drawing.deck])
    names = {card: whole[card] for card in drawing.cards}

    def understand(words: Sequence[str]) -> int:
        if not words:
            raise Unclear(desk.say("no_default"))
        if len(words) == 1 and (position := menu_number(words[0], len(names))) is not None:
            return drawing.cards[position]
        found = match(words, names, inside=True)
        if (anywhere := match(words, whole, inside=True)).used > found.used or (anywhere.exact and not found.exact):
            raise Refused(desk.say("card_gone"))
        if found.used < len(words):
            raise unknown(desk.say, words)
        return desk.one(found, words, names)

    heading = desk.to(drawing.player, desk.say("which_card", deck=desk.viewer.name("deck", drawing.deck)))
    menu, ids = [name for _, name in names.values()], [id for id, _ in names.values()]
    return desk.ask(Prompt(heading, menu, complete=lambda before: ids, player=drawing.player), understand, ids)
