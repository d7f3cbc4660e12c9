"""Explains a turn that does not end: the moves that repeat, and the lines that keep choosing them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulesdsl.diagnostics import Note, Span, listed
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import State
from rulesdsl.program import ir, layout
from rulesdsl.program.types import INT
from rulesdsl.verify.biased_chance import MoveInput
from rulesdsl.verify.scenario_text import spelt_move
from rulesdsl.verify.suspects import Suspects

_LONGEST_CYCLE, _MOST_SHOWN = 64, 8
# Fewer moves than this in a turn are no sign that moves are what keeps it going.
MANY_MOVES = 2 * _LONGEST_CYCLE


class EndlessTurn:
    """`moves` are the last of the turn. `hint` is empty unless they creep toward an end."""

    def __init__(self, suspects: Suspects, naming: Naming, s: State, moves: Sequence[MoveInput]) -> None:
        self.suspects, program = suspects, naming.program
        period = _period([move[:2] for move in moves])
        cycle = moves[-(period or _MOST_SHOWN) :]
        self.actions = list(dict.fromkeys(move.action for move in cycle))
        decisions = suspects.program.decisions
        self.lines = [
            line for each in decisions for line in each.tactics + each.defaults if line.action in self.actions
        ]
        bots = sum({1 << s[layout.BOT_OF.start + move.player] for move in cycle})
        self.lines = [line for line in self.lines if line.bots & bots]
        self.step = _step(naming, moves)
        # Two rounds of a short cycle show what changes from one to the next.
        shown = moves[-2 * period :] if 0 < period <= _MOST_SHOWN // 2 and self.step else cycle
        said = [f"{naming.players[p]} {spelt_move(naming, action, args)}" for p, action, args in shown[:_MOST_SHOWN]]
        start = "these moves repeat" if period else "the turn goes on with moves like these"
        self.notes, self.hint = [Note(f"{start}: {', '.join(said)}, ...")], ""
        if self.step:
            action, name, step = self.step
            self.lines = [line for line in self.lines if line.action == action]
            self.notes += [
                Note(f"the choice line `{line.name}` makes such moves", line.span) for line in self.lines[:2]
            ]
            self.hint = f"the {name} of `{program.actions[action].name}` changes by only {abs(step):,} each time"
            self.hint += f"; make the steps larger, with {listed(params, 'or')}" if (params := self._params()) else ""

    def _params(self) -> list[str]:
        """The parameters that the lines' arguments name."""
        read = self.suspects.code.inputs(arg for line in self.lines for arg in line.args if arg)
        names = (node.span.text for node in read if isinstance(node, ir.Const))
        return list(dict.fromkeys(name for name in names if name in self.suspects.params))

    def places(self, trail: Sequence[Span]) -> Iterator[Span]:
        suspects = self.suspects
        actions = [suspects.program.actions[id] for id in self.actions]
        yield from (line.span for line in self.lines)
        if self.step:
            yield from suspects.inputs(arg for line in self.lines for arg in line.args if arg)
            yield from suspects.inputs(line.loop for line in self.lines)
        for action in actions:
            yield from (action.span, *suspects.guards([action.name])) if action.again else ()
        yield from (span for span in trail if any(isinstance(node, ir.While) for node in suspects.code.at[span]))
        # A rule that undoes what the moves do, or that opens the decision again.
        for write in list(suspects.traced.writes)[-_LONGEST_CYCLE:]:
            yield from suspects.statements_of(write.trail)
        yield from suspects.guards(action.name for action in actions)
        yield from suspects.inputs(line.loop for line in self.lines)


def _period(moves: Sequence[object]) -> int:
    """The length of the shortest cycle that the moves end with, or 0."""
    last = moves[-MANY_MOVES:]
    return next((length for length in range(1, _LONGEST_CYCLE + 1) if last[length:] == last[:-length]), 0)


def _step(naming: Naming, moves: Sequence[MoveInput]) -> tuple[int, str, int] | None:
    """An action, and the name and the step of a number among its arguments that only ever grows or only falls."""
    for action in dict.fromkeys(move.action for move in reversed(moves)):
        for place, arg in enumerate(naming.program.actions[action].args):
            values = [move.args[place] for move in moves[-_LONGEST_CYCLE:] if move.action == action]
            steps = [after - before for before, after in pairwise(values)]
            if arg.type == INT and len(steps) > 3 and (min(steps) > 0 or max(steps) < 0):
                return action, f"`{arg.name}`", steps[-1]
    return None
