"""A person's throw or card as a move: `throw`, with `dice` if they are real, and `draw` with a `card`."""

import re
from random import SystemRandom

from rulesdsl.engine.inputs import CardDraw, Throw
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.records import IllegalMove, Move, Refusal
from rulesdsl.program.model import NOT_NOW
from rulesdsl.program.types import CARD
from rulesdsl.table.phrases import Phrases
from rulesdsl.table.saves import Setup


def example(pending: Throw | CardDraw, naming: Naming, setup: Setup) -> Move:
    """A move that fits. It tells nothing of the deck's order, or of a throw that the seed will make."""
    if isinstance(pending, CardDraw):
        return Move("draw", {"card": naming.named(pending.cards[0], CARD)})
    dice = [SystemRandom().randint(1, pending.sides) for _ in range(pending.dice)]
    return Move("throw", {"dice": dice} if setup.manual_dice else {})


def card_names(naming: Naming, card: int) -> tuple[str, ...]:
    """What a card may be called: its id, its aliases, and last its line in a menu, which shows its amounts."""
    words, name = naming.program.card_words[card], naming.wording.row("card", card).text
    amounts = [each for each in words.amounts if not re.search(re.escape(each) + r"(?![\d,]*\d)", name)]
    return naming.ids["card"][card], *words.aliases, f"{name} ({', '.join(amounts)})" if amounts else name


def fits(throw: Throw, dice: object) -> bool:
    """Whether these are faces that the throw can show."""
    if not isinstance(dice, list | tuple) or len(dice) != throw.dice:
        return False
    return all(type(die) is int and 1 <= die <= throw.sides for die in dice)


def bad_dice(throw: Throw, say: Phrases) -> str:
    return say("bad_die" if throw.dice == 1 else "bad_dice", dice=throw.dice, sides=throw.sides)


def values_in(move: Move, pending: Throw | CardDraw, naming: Naming, setup: Setup, say: Phrases) -> list[int] | None:
    """The dice or the card of a move, or None if the seed is to throw. Raises `IllegalMove` or `ValueError`."""
    wanted = example(pending, naming, setup)
    if move.action != wanted.action:
        raise IllegalMove(Refusal(NOT_NOW, naming.program.words.not_now.format(name=move.action)))
    if set(move.args) != set(wanted.args):
        raise ValueError(f"the move is `{wanted.action}({', '.join(wanted.args)})`")
    if isinstance(pending, CardDraw):
        if (card := naming.numbered(move.args["card"], CARD)) not in pending.cards:
            raise IllegalMove(Refusal("card", say("card_gone")))
        return [card]
    if setup.manual_dice and not fits(pending, move.args["dice"]):
        raise IllegalMove(Refusal("dice", bad_dice(pending, say)))
    return list(move.args["dice"]) if setup.manual_dice else None
