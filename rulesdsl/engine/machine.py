"""One running game: its state, and the order of setup, turns and rounds."""

from collections.abc import Callable, Generator, Sequence

from rulesdsl import limits
from rulesdsl.engine.chance import Chance
from rulesdsl.engine.interpreter import Interpreter
from rulesdsl.engine.moves import Answer, Question
from rulesdsl.engine.statements import GameOver
from rulesdsl.engine.store import seats, slots
from rulesdsl.evaluate.expressions import new_frame
from rulesdsl.evaluate.runtime import MACHINE, ORDER, STALE, STEPS, Fault, State, Watcher
from rulesdsl.program import ir, layout, model

Play = Generator[Question, Answer, None]
EVERY_SEAT = -1


def answer_all(play: Play, answer: Callable[[Question], Answer]) -> None:
    """Run to the end. A fault in answering is raised from inside, so that it gathers the rules that led there."""
    try:
        question = next(play)
        while True:
            try:
                move = answer(question)
            except Fault as fault:
                play.throw(fault)
                raise
            question = play.send(move)
    except StopIteration:
        return


class Machine:
    """Runs one game. The players in the set `bots` are answered by their tactics; any other's decision is yielded.

    `setup`, `statements` and `turn` raise a `Fault` for a run-time error, and need `limits.deep_stack`.
    """

    __slots__ = ("answers", "bots", "chance", "depth", "interpreter", "over", "s", "steps", "warnings", "watch")

    def __init__(
        self, interpreter: Interpreter, s: State, chance: Chance, bots: int = 0, watch: Watcher | None = None
    ) -> None:
        self.interpreter = interpreter
        self.s = s
        s[MACHINE] = self
        self.chance = chance
        self.bots = bots
        self.watch = watch
        self.over = False
        self.depth = self.answers = self.steps = 0
        # The first breach of each invariant that is only a warning.
        self.warnings: dict[str, Fault] = {}

    @property
    def started(self) -> bool:
        return bool(self.s[layout.STARTED.start])

    @property
    def turns(self) -> int:
        """Between turns or at the end: how many have been played."""
        return self.s[layout.TURN.start] - (not self.over) if self.started else 0

    def play(self, max_turns: int) -> None:
        """Play on to the end or the cap, with a bot in every seat."""
        while not self.over and (not self.started or self.turns < max_turns):
            for _ in self.advance():
                raise AssertionError("a seat has no bot")

    def advance(self) -> Play:
        """The setup, or else the next turn."""
        if self.started:
            yield from self.turn()
        else:
            yield from self.setup()
            self.begin()

    def setup(self) -> Play:
        return self._stage(0, self.interpreter.perform(self.s, model.SETUP))

    def statements(self, block: ir.Block, frame: int) -> Play:
        """Run a scenario's `given`."""

        def given() -> Play:
            run, waits = self.interpreter.statements.block(block)
            result = run(self.s, new_frame((), frame))
            yield from result if waits else ()

        return self._stage(0, given())

    def begin(self) -> None:
        """Get ready for the first turn."""
        s = self.s
        if not self.over:
            if not self.started:
                s[slots(layout.FIRST_SEATS)] = s[slots(layout.SEATS)]
            s[layout.STARTED.start] = 1
            self._pass_to(self._remaining(s[ORDER].order))

    def turn(self) -> Play:
        return self._stage(self.s[layout.TURN.start], self._turn())

    def _stage(self, number: int, play: Play) -> Play:
        self.depth = self.answers = self.steps = 0
        self.s[STEPS] = limits.STEPS
        self.chance.start_turn(number)
        try:
            yield from play
        except GameOver:
            self.over = True
            self._check()

    def _turn(self) -> Play:
        s, perform, store = self.s, self.interpreter.perform, self.interpreter.store
        yield from perform(s, model.TURN, s[layout.CURRENT.start])
        yield from perform(s, model.TURN_ENDED)
        self._check()
        store.reset(s, "turn")
        following = self._remaining(s[ORDER].later)
        if following is None:
            yield from perform(s, model.ROUND_ENDED)
            self._check()
            store.reset(s, "round")
            store.set(s, layout.ROUND, s[layout.ROUND.start] + 1)
            following = self._remaining(seats(s))
        store.set(s, layout.TURN, s[layout.TURN.start] + 1)
        self._pass_to(following)

    def _check(self) -> None:
        if self.s[STALE]:
            self.interpreter.check_invariants(self.s)

    def _remaining(self, players: Sequence[int]) -> int | None:
        for player in players:
            if self.s[layout.REMAINING.start] >> player & 1:
                return player
        return None

    def _pass_to(self, player: int | None) -> None:
        assert player is not None, "a game with nobody left is over"
        self.interpreter.store.set(self.s, layout.CURRENT, player)
        self.s[ORDER] = self.s[ORDER].of[player]
