"""Throws and cards that a real game could have, leaning toward the rare ones, and the record of a turn's inputs."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from rulesdsl.engine.chance import Chance
from rulesdsl.program.types import CARD, Type

# More than this in one turn could keep a rule that throws until the dice differ from ever ending.
_MOST_LOADED = 6


class RollInput(NamedTuple):
    """A throw."""

    dice: tuple[int, ...]


class RowInput(NamedTuple):
    """A card that was drawn, or a row that was picked."""

    verb: str
    type: Type
    row: int


class MoveInput(NamedTuple):
    """A player's answer to a decision."""

    player: int
    action: int
    args: tuple[int, ...]


TurnInput = RollInput | RowInput | MoveInput
Favour = Callable[[Sequence[int]], Sequence[int]]


class BiasedChance(Chance):
    """Chance that records a turn's `inputs`. A share `loaded` of the turns get equal dice.

    If any are loaded, `favour` may name cards to draw in place of the top one. Otherwise it plays as `Chance` does.
    """

    def __init__(self, seed: int, random: Random, loaded: float, favour: Favour) -> None:
        super().__init__(seed)
        self.random, self.loaded, self.favour = random, loaded, favour
        self.inputs: list[TurnInput] = []
        self._left = 0
        self._face = 0.0

    def start_turn(self, turn: int) -> None:
        super().start_turn(turn)
        self.inputs = []
        self._left = self.random.randint(1, _MOST_LOADED) if self.random.random() < self.loaded else 0
        self._face = self.random.choice((0.0, 0.9999999, self.random.random())) if self._left else 0.0

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        dice = super().roll(count, sides)
        if self._left:
            self._left -= 1
            dice = (1 + int(self._face * sides) if self.random.random() < 0.6 else dice[0],) * count
        self.inputs.append(RollInput(dice))
        return dice

    def pick(self, rows: Sequence[int], type: Type) -> int:
        row = super().pick(rows, type)
        self.inputs.append(RowInput("pick", type, row))
        return row

    def draw(self, deck: int, cards: Sequence[int]) -> int:
        card = cards[0]
        if self.loaded and self.random.random() < 0.5:
            card = self.random.choice(self.favour(cards) or [card])
        self.inputs.append(RowInput("draw", CARD, card))
        return card


class RepeatedChance(Chance):
    """Gives the throws and cards of a recorded turn again, and after those the seed's. Picks follow from the seed."""

    def __init__(self, seed: int, inputs: Sequence[TurnInput]) -> None:
        super().__init__(seed)
        self._throws = (each.dice for each in inputs if isinstance(each, RollInput))
        self._cards = (each.row for each in inputs if isinstance(each, RowInput) and each.verb == "draw")

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return next(self._throws, super().roll(count, sides))

    def draw(self, deck: int, cards: Sequence[int]) -> int:
        return next(self._cards, cards[0])
