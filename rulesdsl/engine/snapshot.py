"""A game in the middle of a turn as plain data, and the reshuffling of the cards that nobody has seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulesdsl.engine.chance import Chance
from rulesdsl.engine.inputs import Input
from rulesdsl.engine.store import slots
from rulesdsl.program import layout
from rulesdsl.program.model import Program


@dataclass(frozen=True)
class Snapshot:
    """The state at the start of the open turn and the inputs since. It can be sent to another process.

    Between two turns there are no inputs. `turns` counts those that have begun.
    """

    names: tuple[str, ...]
    state: tuple[int, ...]
    inputs: tuple[Input, ...]
    turns: int

    @property
    def bots(self) -> tuple[int, ...]:
        return self.state[slots(layout.BOT_OF)][: len(self.names)]

    def with_bots(self, bots: Sequence[int]) -> "Snapshot":
        first = layout.BOT_OF.start
        return replace(self, state=(*self.state[:first], *bots, *self.state[first + len(bots) :]))

    def reshuffled(self, program: Program, seed: int) -> "Snapshot":
        """The same position as far as any player can tell, with the unseen cards in an order that `seed` decides."""
        state = list(self.state)
        chance = shuffle_unseen(program, state, seed)
        # Every card that was drawn is on record, so a shuffle within the open turn can come out anew.
        inputs = [
            Input(each.kind, tuple(chance.shuffle(sorted(each.values)))) if each.kind == "shuffle" else each
            for each in self.inputs
        ]
        return replace(self, state=tuple(state), inputs=tuple(inputs))


def shuffle_unseen(program: Program, state: list[int], seed: int) -> Chance:
    """Reorder the unseen cards in a way that owes nothing to their present order. Gives the generator, to go on."""
    chance = Chance(seed)
    chance.start_turn(-1)
    seen, start = state[program.piles.seen.start], program.piles.order.start
    for cards in program.piles.ranges:
        hidden = [start + place for place in cards if not seen >> state[start + place] & 1]
        for slot, card in zip(hidden, chance.shuffle(sorted(state[slot] for slot in hidden)), strict=True):
            state[slot] = card
    return chance
