"""A game with seats. A face, such as the terminal, shows what it gives and brings it the people's answers."""

import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS, Compiled
from rulesdsl.engine.inputs import CardDraw, Throw
from rulesdsl.engine.moves import Answer, Question
from rulesdsl.engine.named_moves import checked_move, named_domain, named_move
from rulesdsl.engine.records import Domain, IllegalMove, Move, Refusal
from rulesdsl.evaluate.runtime import Watcher
from rulesdsl.program import layout
from rulesdsl.table import chance_moves, saves, seat_data
from rulesdsl.table.autosave import Autosave
from rulesdsl.table.bots import Bots
from rulesdsl.table.journal import Journal
from rulesdsl.table.menu import Menu
from rulesdsl.table.phrases import Phrases
from rulesdsl.table.save_file import SaveFile
from rulesdsl.table.saves import Save, Setup
from rulesdsl.table.view import SeatView
from rulesdsl.table.windows import Window, look_ahead, open_window

# Bots would give the same answers again, so their game is saved only this often, in seconds.
_SAVE_EVERY = 0.1


class NotAsked(ValueError):
    """A move or a hint was wanted for a seat that the game does not wait for."""


class Waiting(NamedTuple):
    """What a person is asked. A decision comes with its `menu`, and is `handed` if `hand_over` led to it."""

    pending: Question | Throw | CardDraw
    menu: Menu | None = None
    handed: bool = False


class Table:
    """A new game, or with `save` that game under `setup`. Call `start`, and `close` if it was given a file.

    `advance` plays as far as it can within a turn, and `next_turn` begins another, so that a face can pause between
    two; `play_on` does both. Bots answer for themselves, and a person is not asked what has only one answer.
    A mistake in the rules is a `RulesetError`, after which only `undo` goes on.
    """

    def __init__(self, compiled: Compiled, setup: Setup, save: Save | None = None) -> None:
        self.compiled, self.setup, self.say = compiled, setup, Phrases(compiled.lang)
        self.session = saves.prepare(compiled, save) if save else saves.new_session(compiled, setup)
        self.session.max_turns = setup.max_turns
        self.bots = Bots(compiled, [seat.bot for seat in setup.seats], len(setup.seats), setup.effort)
        self.journal = Journal(self.session, self.say)
        self.autosave: Autosave | None = None
        self.waiting: Waiting | None = None
        # Until it has been played back, the game is behind its file, and is not saved.
        self._save = save
        self._bot_turns = self._taken_back = 0
        self._forget()

    def _forget(self) -> None:
        """Drop what an answer settled beyond its own question. It never outlasts a prompt, so no save needs it."""
        self._passed: tuple[str, int] | None = None
        self._handed: tuple[int, bool] | None = None
        # The person who has already asked for their next throw.
        self.thrower: int | None = None

    def start(self, watcher: Watcher | None = None) -> None:
        """Begin the game, or play the saved one back. A `watcher` is told of it in place of the journal."""
        if self.setup.people:
            self.bots.prepare_in_background()
        if self._save:
            try:
                saves.play_back(self.session, self._save, watcher or self.journal)
            except RulesetError:
                self._save = None
                raise
            self._save = None
        else:
            self.session.watch(watcher or self.journal)
            self.session.start(until=0)

    @property
    def version(self) -> int:
        """A number that grows with every input and every undo."""
        return len(self.session.inputs) + self._taken_back

    @property
    def only_bots(self) -> bool:
        """Whether no person is in the game, or none any longer."""
        return not self.setup.people & self.session.s[layout.REMAINING.start]

    @property
    def stopped(self) -> bool:
        """Whether the game is over or has reached its cap. With none, bots get the usual one after the last person."""
        session, cap = self.session, self.setup.max_turns
        at_cap = self._bot_turns >= DEFAULT_MAX_TURNS and self.only_bots if cap is None else session.turns >= cap
        return session.machine.over or (session.capped and at_cap)

    def advance(self) -> Waiting | None:
        """Play until a person must answer, or else to the end of the turn."""
        session = self.session
        while not self.waiting and (pending := session.pending):
            if isinstance(pending, Question):
                self.waiting = self._decide(pending)
            elif isinstance(pending, Throw) and pending.player == self.thrower:
                self._forget()
                session.supply(pending.seeded, given=False)
            else:
                self.waiting = Waiting(pending)
        if self.waiting:
            self._forget()
        return self.waiting

    def _decide(self, question: Question) -> Waiting | None:
        """Answer a question, unless a person has to."""
        session = self.session
        if not self.setup.seats[question.player].human:
            session.apply(self.bots.choose(session), given=False)
            return None
        window = open_window(session)
        handed, insists = self._handed if window and self._handed else (None, False)
        if window and (window == self._passed or handed not in (None, question.player)):
            session.apply(session.default(), given=False)
            return None
        menu = Menu(session)
        if (forced := menu.forced) and not insists:
            self._handed = None
            session.apply(forced, given=False)
            return None
        return Waiting(question, menu, handed is not None)

    def next_turn(self) -> bool:
        """Begin the next turn, once `advance` has finished one. False if the game has stopped."""
        if self.stopped:
            return False
        self._bot_turns = self._bot_turns + 1 if self.only_bots else 0
        self._passed = self._handed = None
        return self.session.next_turn()

    def play_on(self) -> Waiting | None:
        """Play until a person must answer or the game stops, saving now and then, and at the end."""
        due = time.monotonic() + _SAVE_EVERY
        while not self.advance():
            if time.monotonic() >= due:
                self.save()
                due = time.monotonic() + _SAVE_EVERY
            if not self.next_turn():
                break
        self.save()
        return self.waiting

    def answer(self, answer: Answer) -> None:
        """Make the asked person's move, which must be legal."""
        self.waiting = None
        self.session.apply(answer)

    def supply(self, values: Sequence[int] | None = None) -> None:
        """Give the dice or the card that a person is asked for, which must fit. With None, the seed throws."""
        pending, self.waiting = self.session.pending, None
        if values is None:
            assert isinstance(pending, Throw)
            self.session.supply(pending.seeded, given=False)
        else:
            self.session.supply(values)

    def undo(self) -> bool:
        """Take back the last answer that a person gave, and all that followed it. False if there is none."""
        if (last := self.session.last_given) is None:
            return False
        self._taken_back += len(self.session.inputs) - last + 1
        self.waiting = None
        self._forget()
        self.session.undo()
        self.journal.take_back()
        return True

    def window(self) -> Window | None:
        """If the open decision is a window: who else at a shared screen it would be put to."""
        return look_ahead(self.session, self.setup) if open_window(self.session) else None

    def pass_window(self, window: Window, answer: Answer) -> None:
        """Give the default to the open window, for the asked person and all later ones, and let its thrower throw."""
        self._passed, self.thrower = open_window(self.session), window.thrower
        self.answer(answer)

    def hand_over(self, player: int, insists: bool = False) -> None:
        """Pass the open window for every person before this one, who if they `insist` is asked even with no choice."""
        self._handed = player, insists
        self.answer(self.session.default())

    def _waiting_for(self, seat: int) -> Waiting:
        if self.waiting is None or self.waiting.pending.player != seat:
            raise NotAsked(f"the game does not wait for {self.setup.seats[seat].name}")
        return self.waiting

    def submit(self, seat: int, move: Move) -> None:
        """Make a move by name, a throw or a card included, play on within the turn, and save.

        `NotAsked`, `IllegalMove`, and a `ValueError` or `TypeError` for a malformed move all leave the game as it was.
        """
        pending = self._waiting_for(seat).pending
        if not isinstance(pending, Question):
            self.supply(chance_moves.values_in(move, pending, self.session.naming, self.setup, self.say))
        elif isinstance(checked := checked_move(self.session, move), Refusal):
            raise IllegalMove(checked)
        else:
            self.answer(checked)
        self.advance()
        self.save()

    def hint(self, seat: int) -> Move:
        """A move that `submit` takes as it is: that of the seat's bot, or a throw or a card."""
        pending = self._waiting_for(seat).pending
        if isinstance(pending, Question):
            return named_move(self.session.naming, self.session.advice())
        return chance_moves.example(pending, self.session.naming, self.setup)

    def domain(self, seat: int, action: str, earlier: Sequence[Any] | Mapping[str, Any] = ()) -> Domain | None:
        """What the next argument of the asked seat's move may be, as `Game.domain` gives it."""
        self._waiting_for(seat)
        return named_domain(self.session, action, earlier)

    def view(self, seat: int | None) -> dict[str, Any]:
        """All that a seat may see, or with None an onlooker, as data that JSON can hold."""
        view, waiting = SeatView(self.session, self.say, seat), self.waiting
        asked = seat_data.asked(view, self.setup, waiting.pending, waiting.menu) if waiting else {}
        idle = {"asked": False, "waiting_for": None, "question": None}
        return {"version": self.version, "stopped": self.stopped, **seat_data.game(view), **(asked or idle)}

    def save(self) -> bool:
        """Bring the file up to date. False if there is none to write. After an `OSError` it is as it was."""
        if self.autosave is None or self._save:
            return False
        self.autosave.save(self.session)
        return True

    def save_in(self, file: SaveFile) -> None:
        """Save in this file, now and from now on. After an `OSError` it is closed, and the earlier one stays."""
        earlier, self.autosave = self.autosave, Autosave(file, self.setup)
        try:
            self.save()
        except BaseException:
            self.autosave = earlier
            file.close()
            raise
        if earlier:
            earlier.file.close()

    def close(self) -> None:
        """Let go of the file, so that another game can use it."""
        if self.autosave:
            self.autosave.file.close()
