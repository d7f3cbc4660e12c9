"""The public face of a ruleset and of a game: rows are ids, players are names, and sets are tuples."""

import operator
import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rulesdsl.diagnostics import UNPRINTABLE, Diagnostic, suggest
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS, NAMES, Compiled
from rulesdsl.engine.log import Entry, Narrator
from rulesdsl.engine.moves import Answer, Question
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.position import describe, restore
from rulesdsl.engine.records import Domain, IllegalMove, Move, Refusal, Request
from rulesdsl.engine.refusals import explain_refusal
from rulesdsl.engine.session import Session
from rulesdsl.evaluate.expressions import new_frame
from rulesdsl.program import ir, layout
from rulesdsl.program.model import NOT_NOW
from rulesdsl.program.types import PLAYERS, Type


class Ruleset:
    """A checked ruleset, as `rulesdsl.load` gives it. Any number of games can share one."""

    def __init__(self, compiled: Compiled) -> None:
        self._compiled = compiled

    def __repr__(self) -> str:
        return f"<Ruleset {self.name!r}>"

    @property
    def name(self) -> str:
        return self._compiled.program.name

    @property
    def players(self) -> range:
        """The numbers of players that may play."""
        return self._compiled.program.players

    @property
    def params(self) -> dict[str, int | bool]:
        return {
            name: bool(v) if type.kind == "bool" else v for name, (type, v) in self._compiled.program.params.items()
        }

    @property
    def bots(self) -> tuple[str, ...]:
        return self._compiled.program.rows["bot"].ids

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return self._compiled.warnings


def compiled_of(ruleset: Ruleset) -> Compiled:
    return ruleset._compiled


def random_seed() -> int:
    return random.SystemRandom().randrange(1_000_000)


def player_names(compiled: Compiled, players: int | Sequence[str] | None) -> tuple[str, ...]:
    if players is None or isinstance(players, int):
        return NAMES[: compiled.player_count(players)]
    if isinstance(players, str) or not all(isinstance(name, str) for name in players):
        raise TypeError("`players` is a number, or a list of names")
    compiled.player_count(len(players))
    if len(set(players)) < len(players):
        raise ValueError("each player needs a name of their own")
    if any(not name.strip() or UNPRINTABLE.search(name) or "\n" in name for name in players):
        raise ValueError("a player's name must be printable, and not empty")
    return tuple(players)


def named_move(naming: Naming, answer: Answer) -> Move:
    action = naming.program.actions[answer[0]]
    return Move(action.name, naming.arguments(naming.program.routines[action.routine].params, answer[1], action.bound))


def _in_order(action: str, names: list[str], given: Sequence[Any] | Mapping[str, Any]) -> Sequence[Any]:
    """The first few arguments of an action."""
    if isinstance(given, str):
        raise TypeError(f"the earlier arguments go in a list: [{given!r}]")
    if len(given) > len(names) or (isinstance(given, Mapping) and set(given) != set(names[: len(given)])):
        raise ValueError(f"these are not the first arguments of `{action}({', '.join(names)})`")
    return [given[name] for name in names[: len(given)]] if isinstance(given, Mapping) else given


class Game:
    """One game, which runs on by itself until somebody must decide.

    `players` is a number or their names, and `bots` names the bot whose tactics `suggest` uses for each. `start` is a
    position as `position()` gives it. `log` is called with each `Entry` as it happens. A name that does not exist is a
    `ValueError`, and a mistake in the rules a `RulesetError`.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        players: int | Sequence[str] | None = None,
        *,
        seed: int | None = None,
        bots: Sequence[str] = (),
        max_turns: int | None = DEFAULT_MAX_TURNS,
        start: Mapping[str, Any] | None = None,
        log: Callable[[Entry], object] | None = None,
    ) -> None:
        if not isinstance(ruleset, Ruleset):
            raise TypeError(f"a game needs what `rulesdsl.load` returns, not {type(ruleset).__name__}")
        if max_turns is not None and operator.index(max_turns) < 0:
            raise ValueError("`max_turns` cannot be below 0; None is no limit")
        self._compiled = compiled = compiled_of(ruleset)
        self._naming = naming = Naming(compiled.interpreter, player_names(compiled, players))
        self._queries: dict[tuple[str, str], tuple[ir.Expr, int]] = {}
        seated = compiled.bots([bots] if isinstance(bots, str) else bots, len(naming.players))
        state = naming.interpreter.store.opening(seated) if start is None else restore(naming, seated, start)
        seed = random_seed() if seed is None else operator.index(seed)
        self._session = Session(naming, state, seed, max_turns, None if log is None else Narrator(naming, log))
        self._session.start()

    def __repr__(self) -> str:
        return f"<Game of {self._compiled.program.name!r}, seed {self.seed}, turn {self.turns}>"

    def __copy__(self) -> "Game":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.clone()

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone who began the game."""
        return self._naming.players

    @property
    def seed(self) -> int:
        """The seed that the game began with."""
        return self._session.seed

    @property
    def turns(self) -> int:
        """How many player-turns have begun."""
        return self._session.turns

    @property
    def finished(self) -> bool:
        """Whether the rules have ended the game. One that `max_turns` stopped has no request, but is not finished."""
        return self._session.machine.over

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(self._naming.named(self._session.s[layout.WINNERS.start], PLAYERS))

    @property
    def request(self) -> Request | None:
        """The open decision, or None when play has stopped."""
        if not isinstance(self._session.pending, Question):
            return None
        (decision, frame), naming = self._session.pending, self._naming
        with self._session.faults_explained():
            prompt = naming.text(decision.prompt, self._session.s, frame)
        offered = (naming.program.actions[id] for id in decision.offers)
        actions = {action.name: tuple(arg.name for arg in action.args) for action in offered}
        return Request(
            naming.players[frame[0]], decision.name, naming.arguments(decision.params, frame, 1), prompt, actions
        )

    def domain(self, action: str, earlier_args: Sequence[Any] | Mapping[str, Any] = ()) -> Domain | None:
        """What the action's next argument may be, given those before it in order or by name; None after the last."""
        id = self._action(action)
        args = self._naming.program.actions[id].args
        if id not in self._question().decision.offers:
            raise ValueError(f"`{action}` is not on offer now")
        given = _in_order(action, [arg.name for arg in args], earlier_args)
        earlier = [self._naming.numbered(value, arg.type) for value, arg in zip(given, args, strict=False)]
        if outside := self._session.outside_domain(id, earlier):
            raise ValueError(f"`{outside.name}` is outside its domain")
        if len(earlier) == len(args):
            return None
        arg, allowed = args[len(earlier)], self._session.domain(id, earlier)
        if arg.type.kind == "int":
            return Domain(arg.name, range(allowed[0], allowed[1] + 1), False)
        return Domain(arg.name, self._naming.named(allowed, Type("set", arg.type.row)), arg.type.kind == "set")

    def refusal(self, move: Move) -> Refusal | None:
        """Why the move cannot be made now, or None if it can."""
        found = self._checked(move)
        return found if isinstance(found, Refusal) else None

    def apply(self, move: Move) -> None:
        """Make a move, and play on to the next decision."""
        found = self._checked(move)
        if isinstance(found, Refusal):
            raise IllegalMove(found)
        self._session.apply(found)

    def suggest(self) -> Move:
        """The move that the asked player's bot would make."""
        self._question()
        return named_move(self._naming, self._session.suggestion())

    def undo(self) -> None:
        """Take back the last move. The same move then meets the same dice and cards again."""
        if not self._session.undo():
            raise ValueError("there is no move to undo")

    def clone(self, seed: int | None = None) -> "Game":
        """An independent copy, with no log. With a seed it throws its own dice and reshuffles unseen cards."""
        twin = Game.__new__(Game)
        vars(twin).update(vars(self), _session=self._session.clone(None if seed is None else operator.index(seed)))
        return twin

    def value(self, expression: str) -> Any:
        """The value of an expression. It can name the players, and at a decision `player` and its parameters."""
        pending = self._session.pending
        name, params, frame = (
            (pending.decision.name, pending.decision.params, pending.frame)
            if isinstance(pending, Question)
            else ("", (), [])
        )
        if (expression, name) not in self._queries:
            self._queries[expression, name] = self._compiled.query(expression, self.players, params)
        expr, size = self._queries[expression, name]
        with self._session.faults_explained():
            return self._naming.named(
                self._naming.evaluate(expr, self._session.s, new_frame(frame[: len(params)], size)), expr.type
            )

    def position(self) -> dict[str, Any]:
        """The state at the start of the turn in play, or at the turn cap, as plain data for `start`."""
        session = self._session
        state = session.s if session.capped else session.checkpoints[-1].s
        if not state[layout.STARTED.start]:
            raise ValueError("there is no position until the setup is over")
        return describe(self._naming, state)

    def _question(self) -> Question:
        if not isinstance(self._session.pending, Question):
            raise ValueError("no decision is open: play has stopped")
        return self._session.pending

    def _action(self, name: str) -> int:
        names = [action.name for action in self._naming.program.actions]
        if name not in names:
            raise ValueError(f"there is no action `{name}`; {suggest(name, names, 'actions')}")
        return names.index(name)

    def _checked(self, move: Move) -> Answer | Refusal:
        if not isinstance(move, Move) or not isinstance(move.args, Mapping):
            raise TypeError('a move is written Move("action") or Move("action", {"argument": value})')
        id, session = self._action(move.action), self._session
        action = self._naming.program.actions[id]
        names = [arg.name for arg in action.args]
        for name in move.args:
            if name not in names:
                raise ValueError(f"`{action.name}` has no argument `{name}`; {suggest(name, names, 'arguments')}")
        if not isinstance(session.pending, Question) or id not in session.pending.decision.offers:
            return Refusal(NOT_NOW, self._naming.program.words.not_now.format(name=action.label))
        args = [
            self._naming.numbered(move.args[arg.name], arg.type) if arg.name in move.args else None
            for arg in action.args
        ]
        answer = session.move(id, args)
        reason = session.refusal(answer)
        return answer if reason is None else Refusal(reason.name, explain_refusal(session, answer, reason))


def session_of(game: Game) -> Session:
    return game._session
