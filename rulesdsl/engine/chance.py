"""The random generator, written out so that one seed gives one game on both back ends and on any platform."""

from collections.abc import Sequence

from rulesdsl.program.types import Type

MASK = 2**64 - 1
GOLDEN = 0x9E3779B97F4A7C15
MIX_1, MIX_2 = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


def mix(z: int) -> int:
    """The output function of splitmix64."""
    z = (z ^ z >> 30) * MIX_1 & MASK
    z = (z ^ z >> 27) * MIX_2 & MASK
    return z ^ z >> 31


def derive(seed: int, number: int) -> int:
    """The seed of one game of a run, or of one turn of a game."""
    return mix(mix(seed + GOLDEN & MASK) + number * GOLDEN & MASK)


class Chance:
    """Throws, picks, shuffles and cards from a seed. Scenarios and recordings override what they know better."""

    # A scenario's `setup` leaves the players in the order in which it names them.
    reseats = True

    def __init__(self, seed: int) -> None:
        self.seed = seed & MASK
        self.state = 0

    def start_turn(self, turn: int) -> None:
        """`setup` is turn 0."""
        self.state = derive(self.seed, turn)

    def below(self, bound: int) -> int:
        """An unbiased number from 0 to `bound - 1`, by Lemire's multiplication."""
        while True:
            self.state = self.state + GOLDEN & MASK
            product = mix(self.state) * bound
            if product & MASK >= bound or product & MASK >= (MASK + 1) % bound:
                return product >> 64

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple([1 + self.below(sides) for _ in range(count)])

    def pick(self, rows: Sequence[int], type: Type) -> int:
        return rows[self.below(len(rows))]

    def shuffle(self, cards: Sequence[int]) -> Sequence[int]:
        """Fisher-Yates, from the last place down."""
        order = list(cards)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order

    def draw(self, deck: int, cards: Sequence[int]) -> int:
        """One of a deck's cards that nobody holds, which are given top first."""
        return cards[0]
