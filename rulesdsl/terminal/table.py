"""A game at the table: the bots play, and people are asked only what they have to be asked."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS
from rulesdsl.engine.inputs import Drawing, Throw
from rulesdsl.engine.moves import Question
from rulesdsl.engine.session import Session
from rulesdsl.program import layout
from rulesdsl.terminal import hands
from rulesdsl.terminal.choices import Choice, HandOver, Window
from rulesdsl.terminal.desk import Again, Desk, Leave, choose
from rulesdsl.terminal.options import Menu, is_grave
from rulesdsl.terminal.prompts import Prompt
from rulesdsl.terminal.style import RED
from rulesdsl.terminal.text import styled

# A turn of this many lines gets a pause of the full pace, and none gets more than twice that.
_USUAL_LINES = 4
_LOOKAHEAD = 200


class Table:
    """It plays one turn at a time, by raising the session's `max_turns`, so that it can pause and save between them."""

    def __init__(self, desk: Desk, pace: float) -> None:
        self.desk, self.session, self.say, self.pace = desk, desk.session, desk.say, pace
        self._asked = False
        self._bot_turns = self._told = 0
        self._forget()

    def _forget(self) -> None:
        """Drop what an answer settled beyond its own question. It never outlasts a prompt, so no save needs it."""
        self._passed: tuple[str, int] | None = None
        self._handed: HandOver | None = None
        self._thrower: int | None = None

    def run(self, start: Callable[[], object]) -> None:
        """Play until the game ends or is stopped, or until somebody leaves, which raises `Leave` or `EOFError`."""
        step: Callable[[], object] = start
        while True:
            try:
                with suppress(Again):
                    if step() is False:
                        return
            except RulesetError as error:
                self._offer_undo(error)
            step = self._step

    def _offer_undo(self, error: RulesetError) -> None:
        if self.session.last_given is None or not self.desk.screen.live:
            raise error
        self._forget()
        options = [self.say("take_it_back"), self.say("leave")]
        prompt = Prompt(styled(self.say("failed", why=error.diagnostics[0].message), RED), options, options[1])
        try:
            if self.desk.ask(
                prompt, lambda words: bool(words) and choose(self.say, words, [[o] for o in options]) == 0
            ):
                self.desk.undo()
        except Again:
            if self.session.pending:
                return
        except (Leave, EOFError):
            pass
        raise error

    def _step(self) -> bool:
        match pending := self.session.pending:
            case Question():
                self._decide(pending)
            case Throw():
                self._throw(pending)
            case Drawing():
                self._attend()
                self.session.supply([hands.ask_card(self.desk, pending)])
            case _:
                return self._next_turn()
        return True

    def _attend(self) -> None:
        """Get ready to ask somebody."""
        self._forget()
        self._asked = True
        self.desk.keep()

    @property
    def _only_bots(self) -> bool:
        return not self.desk.setup.people & self.session.s[layout.REMAINING.start]

    def _next_turn(self) -> bool:
        session, cap = self.session, self.desk.setup.max_turns
        if session.machine.over or (cap is not None and session.turns >= cap):
            return False
        if cap is None and self._only_bots and self._bot_turns >= DEFAULT_MAX_TURNS:
            return False
        self._bot_turns = self._bot_turns + 1 if self._only_bots else 0
        if self.pace and self._thrower is None and not self._asked:
            self._rest()
        self._asked, self._passed, self._handed, self._told = False, None, None, self.desk.journal.told
        session.max_turns = session.turns + 1
        session.run()
        return True

    def _rest(self) -> None:
        desk, watching = self.desk, self._only_bots
        if desk.screen.in_lines and not watching:
            return
        desk.keep()
        seconds = self.pace * min((desk.journal.told - self._told) / _USUAL_LINES, 2)
        if not desk.screen.rest(seconds, self.say("watching") if watching else "") or not watching:
            if watching:
                desk.journal.unread = 0
            return
        desk.screen.drop_key()
        options = [self.say("go_on"), self.say("to_the_end")]
        prompt = Prompt(styled(self.say("paused")), options, options[0])
        if desk.ask(prompt, lambda words: bool(words) and choose(self.say, words, [[o] for o in options]) == 1):
            self.pace = 0

    def _throw(self, throw: Throw) -> None:
        if self.desk.setup.manual_dice:
            self._attend()
            self.session.supply(hands.ask_dice(self.desk, throw))
            return
        if self._thrower != throw.player:
            self._attend()
            hands.start_throw(self.desk, throw)
        self._forget()
        self._asked = True
        self.session.supply(throw.seeded, given=False)

    def _decide(self, question: Question) -> None:
        session, desk = self.session, self.desk
        if question.player not in desk.people:
            session.apply(session.suggestion(), given=False)
            return
        in_window = question.decision.name in desk.program.view.windows and _may_pass(session)
        handed = self._handed if in_window else None
        if in_window and (self._passed == _moment(session) or (handed and handed.player != question.player)):
            session.apply(session.default(), given=False)
            return
        menu = Menu(session)
        if (forced := menu.forced) and not (handed and handed.words):
            self._handed = None
            session.apply(forced, given=False)
            return
        self._ask(menu, self._look_ahead() if in_window else None, handed.words if handed else ())

    def _ask(self, menu: Menu, window: Window | None, words: Sequence[str]) -> None:
        self._attend()
        chosen = Choice(self.desk, menu, window).ask(words)
        if isinstance(chosen, HandOver):
            self._handed, chosen = chosen, menu.default
        elif window is not None and chosen[0] == menu.default[0]:
            self._passed, self._thrower = _moment(self.session), window.thrower
        self.session.apply(chosen)

    def _look_ahead(self) -> Window:
        """Play a copy of the game through the window, with every person passing, to see who comes after."""
        session, people = self.session, self.desk.people
        moment, later = _moment(session), dict[int, None]()
        with suppress(RulesetError):
            twin = session.clone()
            twin.max_turns = min(session.turns + 1, self.desk.setup.max_turns or session.turns + 1)
            for _ in range(_LOOKAHEAD):
                pending = twin.pending
                if not isinstance(pending, Question) or twin.turns > session.turns:
                    break
                if pending.player not in people:
                    twin.apply(twin.suggestion(), given=False)
                elif _moment(twin) == moment and _may_pass(twin):
                    if pending.player != session.question.player and not Menu(twin).forced:
                        later[pending.player] = None
                    twin.apply(twin.default(), given=False)
                else:
                    break
            if isinstance(pending, Throw) and not self.desk.setup.manual_dice and _rolls(twin) == moment[1]:
                return Window(tuple(later), pending.player)
        return Window(tuple(later))


def _may_pass(session: Session) -> bool:
    program, id = session.naming.program, session.default()[0]
    return not is_grave(program, id) and not program.actions[id].again


def _rolls(session: Session) -> int:
    """The place of the last input that was not an answer."""
    inputs = session.inputs
    return next((place for place in reversed(range(len(inputs))) if inputs[place].kind != "move"), -1)


def _moment(session: Session) -> tuple[str, int]:
    """What tells one opening of a window from another in the same turn."""
    return session.question.decision.name, _rolls(session)
