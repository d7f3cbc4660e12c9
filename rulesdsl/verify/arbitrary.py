"""Arbitrary throws, cards and moves that a real game could have, leaning toward what is rare and what is new."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from rulesdsl.engine.chance import Chance
from rulesdsl.program.model import Argument
from rulesdsl.program.types import CARD, Type, members

# More than this in one turn could keep a rule that throws until the dice differ from ever ending.
_MOST_LOADED = 6


class Thrown(NamedTuple):
    dice: tuple[int, ...]


class Taken(NamedTuple):
    """A card that was drawn, or a row that was picked."""

    verb: str
    type: Type
    row: int


class Answered(NamedTuple):
    player: int
    action: int
    args: tuple[int, ...]


Input = Thrown | Taken | Answered


class Luck(Chance):
    """Records what it gives in `inputs`. A share `loaded` of the turns get equal dice and the `favoured` cards."""

    def __init__(self, seed: int, random: Random, loaded: float, favoured: frozenset[int]) -> None:
        super().__init__(seed)
        self.random, self.loaded, self.favoured = random, loaded, favoured
        self.inputs: list[Input] = []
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
        self.inputs.append(Thrown(dice))
        return dice

    def pick(self, rows: Sequence[int], type: Type) -> int:
        row = super().pick(rows, type)
        self.inputs.append(Taken("pick", type, row))
        return row

    def draw(self, deck: int, cards: Sequence[int]) -> int:
        card = cards[0]
        if self.loaded and self.random.random() < 0.5:
            drawn = {each.row for each in self.inputs if isinstance(each, Taken) and each.verb == "draw"}
            card = self.random.choice([each for each in cards if each in self.favoured and each not in drawn] or [card])
        self.inputs.append(Taken("draw", CARD, card))
        return card


def value_in(random: Random, arg: Argument, domain: Any, numbers: Sequence[int]) -> int | None:
    """A value of the domain, often one at its edge or among `numbers`. None if the domain is empty."""
    if arg.type.kind == "int":
        low, high = domain
        if low > high:
            return None
        near = min(high, low + random.randint(0, 20))
        named = min(max(random.choice(numbers) + random.randint(-1, 1), low), high) if numbers else near
        value: int = random.choice((low, low, low, near, named, random.randint(low, high), high))
        return value
    rows = members(domain)
    if arg.type.kind == "row":
        return random.choice(rows) if rows else None
    size = min(len(rows), random.choice((0, 0, 1, 1, 1, 2, random.randint(0, len(rows)))))
    return sum(1 << row for row in random.sample(rows, size))
