"""A game with seats, in integers: who is asked what, what is answered for them, and saving."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS, Compiled
from rulesdsl.engine.inputs import CardDraw, Throw
from rulesdsl.engine.moves import Answer, Question, arguments_of
from rulesdsl.engine.named_moves import explain_refusal
from rulesdsl.engine.records import IllegalMove, Refusal
from rulesdsl.evaluate.runtime import Watcher
from rulesdsl.program import layout
from rulesdsl.table import saves
from rulesdsl.table.autosave import Autosave
from rulesdsl.table.bots import Bots
from rulesdsl.table.counter_offers import CounterOffer
from rulesdsl.table.floor import Floor, Stop
from rulesdsl.table.journal import Journal
from rulesdsl.table.menu import Menu
from rulesdsl.table.phrases import Phrases
from rulesdsl.table.plans import Step
from rulesdsl.table.save_file import SaveFile
from rulesdsl.table.saves import Save, Setup
from rulesdsl.table.trades import Terms, TermsFinder, agreement, open_offer, trade_of
from rulesdsl.table.windows import Window, distances, go_round, has_just_closed, look_ahead, open_window

# Bots would give the same answers again, so their game is saved only this often, in seconds.
_SAVE_EVERY = 0.1


class Waiting(NamedTuple):
    """What a person is asked. A decision comes with its `menu`, and a window with its `stop`."""

    pending: Question | Throw | CardDraw
    menu: Menu | None = None
    stop: Stop | None = None


class SeatedGame:
    """A new game, or with `save` that game under `setup`. Call `start`, and `close` if it was given a file.

    `advance` plays as far as it can within a turn, and `next_turn` begins another, so that a face can pause between
    two; `play_on` does both. Bots answer for themselves, and a person is not asked what has only one answer. With
    `on_request`, a window stops only for those whom `Floor` names.
    A mistake in the rules is a `RulesetError`, after which only `undo` goes on.
    """

    def __init__(self, compiled: Compiled, setup: Setup, save: Save | None = None, on_request: bool = False) -> None:
        self.compiled, self.setup, self.say = compiled, setup, Phrases(compiled.lang)
        self.session = saves.prepare(compiled, save) if save else saves.new_session(compiled, setup)
        self.session.max_turns = setup.max_turns
        self.bots = Bots(compiled, [seat.bot for seat in setup.seats], len(setup.seats), setup.effort)
        self.journal = Journal(self.session, self.say)
        self.floor = Floor(self.session, on_request)
        self.autosave: Autosave | None = None
        self.waiting: Waiting | None = None
        # People's seats that their bots play for now.
        self.stand_ins: set[int] = set()
        # What was named in reply to the last offer. It holds until anybody answers anything.
        self.terms: Terms | None = None
        # Until it has been played back, the game is behind its file, and is not saved.
        self._save = save
        self._bot_turns = self._changes = 0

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
        """A number that grows with every input, every undo and every other change of the question."""
        return len(self.session.inputs) + self._changes

    @property
    def thrower(self) -> int | None:
        """The person who has already asked for their next throw."""
        return self.floor.thrower

    @property
    def people(self) -> int:
        """The set of seats at which a person answers."""
        return self.setup.people & ~sum(1 << seat for seat in self.stand_ins)

    @property
    def only_bots(self) -> bool:
        """Whether no person is in the game, or none any longer."""
        return not self.setup.people & self.session.s[layout.REMAINING.start]

    @property
    def stopped(self) -> bool:
        """Whether the game is over or has reached its cap. With none, bots get the usual one after the last person."""
        session, cap = self.session, self.setup.max_turns
        at_cap = self._bot_turns >= DEFAULT_MAX_TURNS and self.only_bots if cap is None else session.turns >= cap
        return session.ended or session.machine.over or (session.capped and at_cap)

    def advance(self) -> Waiting | None:
        """Play until a person must answer, or else to the end of the turn."""
        session = self.session
        while not (self.waiting or session.ended) and (pending := session.pending):
            is_person = self.people >> pending.player & 1
            if isinstance(pending, Question) and is_person:
                self.waiting = self._put(pending)
            elif isinstance(pending, Question):
                self._bot_answers()
            elif isinstance(pending, Throw) and (pending.player == self.floor.thrower or not is_person):
                self.floor.forget()
                session.supply(pending.seeded, given=False)
            elif isinstance(pending, CardDraw) and not is_person:
                session.supply(session.interpreter.store.drawable(session.s, pending.deck)[:1], given=False)
            else:
                self.waiting = Waiting(pending)
        if self.waiting:
            self.floor.forget()
        return self.waiting

    def _bot_answers(self) -> None:
        """If that refuses a person's offer, the bot names its terms."""
        session, answer = self.session, self.bots.choose(self.session)
        found = open_offer(session) if self.people else None
        is_refused = found and self.people >> found[0].proposer & 1 and answer[0] == session.default()[0]
        refused = found[0] if found and is_refused else None
        session.apply(answer, given=False)
        if refused and refused.is_open_in(session):
            terms = TermsFinder(session, self.bots.choose).find(refused)
            self.terms = Terms(terms or refused, terms is not None)

    def _put(self, question: Question) -> Waiting | None:
        """Put a question to a person, unless it can be answered for them."""
        session, floor, stop = self.session, self.floor, None
        if open_window(session):
            if (stop := floor.stop(self.people)) is None:
                session.apply(session.default(), given=False)
                return None
            if stop.player != question.player:
                self.turn_to(stop.player)
                return None
        menu = Menu(session)
        if (forced := menu.forced) and not (stop and (floor.on_request or (floor.called and floor.called[1]))):
            floor.called = None
            session.apply(forced, given=False)
            return None
        return Waiting(question, menu, stop)

    def next_turn(self) -> bool:
        """Begin the next turn, once `advance` has finished one. False if the game has stopped."""
        if self.stopped:
            return False
        self._bot_turns = self._bot_turns + 1 if self.only_bots else 0
        self.floor.passed = self.floor.called = None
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

    def answer(self, answer: Answer, given: bool = True) -> None:
        """Make the asked person's move, which must be legal."""
        session, floor, stop = self.session, self.floor, self.waiting.stop if self.waiting else None
        player, program, terms = session.question.player, session.naming.program, self.terms
        self.waiting = self.terms = None
        is_default = answer[0] == session.default()[0]
        if stop and floor.on_request and is_default:
            floor.release(player)
            if not stop.closes:
                self._changes += 1
                return
            floor.passed, floor.thrower = (
                open_window(session),
                player if stop.throws and not self.setup.manual_dice else None,
            )
        elif trade_of(program, answer[0]) or (not is_default and open_offer(session)):
            # Whoever deals may have more to say, so play does not go on without them.
            floor.hold(player)
        made = (answer[0], *arguments_of(program, answer))
        session.apply(answer, given)
        if (
            terms
            and terms.agreed
            and (player, made) == (terms.offer.proposer, (terms.offer.trade.action, *terms.offer.args))
        ):
            self._agree()

    def _agree(self) -> None:
        """Take the offer just made, for the player who had named it as their terms."""
        session = self.session
        if isinstance(session.pending, Question) and open_offer(session) and (taking := agreement(session)):
            session.apply(taking, given=False)

    def answer_all(self, steps: Sequence[Step]) -> None:
        """Make the moves of a plan. One `undo` takes them all back."""
        for position, (action, *args) in enumerate(steps):
            self.answer(self.session.move(action, args), given=position == 0)

    def counter(self, args: Sequence[int | None]) -> None:
        """Answer the open offer with another. `IllegalMove` leaves the game as it was."""
        session = self.session
        if (open := CounterOffer.at(session)) is None:
            raise IllegalMove(Refusal("no_offer", self.say("no_offer")))
        offer, direct = open.check(args, self.say, self.people)
        self.answer(session.default())
        if direct:
            self.turn_to(offer.proposer)
            # Only rules in which a refusal or a pass changes what may be offered can refuse it here.
            if reason := session.refusal(answer := session.move(offer.trade.action, offer.args)):
                refusal = Refusal(reason.name, explain_refusal(session, answer, reason))
                self.undo()
                raise IllegalMove(refusal)
            self.floor.called = None
            self.floor.hold(offer.proposer)
            session.apply(answer, given=False)
        elif self.people >> offer.partner & 1:
            self.terms = Terms(offer.mirrored)
        else:
            session.apply(session.move(offer.trade.action, offer.mirrored.args), given=False)
            self._agree()

    def supply(self, values: Sequence[int] | None = None) -> None:
        """Give the dice or the card that a person is asked for, which must fit. With None, the seed throws."""
        pending, self.waiting = self.session.pending, None
        if values is None:
            assert isinstance(pending, Throw)
            self.session.supply(pending.seeded, given=False)
        else:
            self.session.supply(values)

    def changed(self, taken_back: int = 0) -> None:
        """Follow a change to the session that was no answer, in which this many inputs were dropped."""
        self._changes += taken_back + 1
        self.waiting = self.terms = None
        self.floor.forget()
        self.journal.take_back()
        if self.floor.on_request and open_window(self.session):
            self.floor.called = self.session.question.player, True

    def undo(self) -> bool:
        """Take back the last answer that a person gave, and all that followed it. False if there is none."""
        if (last := self.session.last_given) is None:
            return False
        dropped, self.waiting = len(self.session.inputs) - last, None
        self.session.undo()
        self.changed(dropped)
        return True

    def window(self) -> Window | None:
        """If the open decision is a window: who else at a shared screen can act in it, and who throws next."""
        if not open_window(self.session):
            return None
        if not self.floor.on_request:
            return look_ahead(self.session, self.setup)
        asked, stop = self.session.question.player, self.waiting.stop if self.waiting else None
        others = (each for each in distances(self.session) if each != asked and self.people >> each & 1)
        return Window(tuple(others), asked if stop and stop.throws and not self.setup.manual_dice else None)

    def pass_window(self, window: Window, answer: Answer) -> None:
        """Give the default to the open window, for the asked person and all later ones, and let its thrower throw."""
        if not self.floor.on_request:
            self.floor.passed, self.floor.thrower = open_window(self.session), window.thrower
        self.answer(answer)

    def hand_over(self, player: int, insists: bool = False) -> None:
        """Pass the open window for every person before this one, who if they `insist` is asked even with no choice."""
        self.floor.called = player, insists
        self.answer(self.session.default())

    def turn_to(self, player: int) -> bool:
        """Bring the open window to a player at once, by passing or by taking passes back. False if it cannot be."""
        session, steps = self.session, distances(self.session).get(player)
        if steps is None:
            return False
        go_round(session, steps)
        if steps < 0:
            self._changes += 1 - steps
            self.journal.take_back()
        self.waiting, self.floor.called = None, (player, True)
        return True

    def take_floor(self, seat: int) -> None:
        """Have a person asked in the open window or the next. Nobody throws until they pass or `leave_floor`.

        Between two turns, the window that has just closed opens again. Call `advance` before `next_turn`.
        """
        self.floor.hold(seat)
        self._changes += 1
        if self.waiting and self.waiting.stop:
            self.waiting, self.floor.called = None, (seat, True)
        elif not self.stopped and has_just_closed(self.session):
            self.session.rewind(len(self.session.inputs) - 1)
            self.changed(1)
            if not self.turn_to(seat):
                self.floor.forget()

    def leave_floor(self, seat: int) -> None:
        self.floor.release(seat)
        self._changes += 1
        if self.waiting and self.waiting.stop:
            self.waiting = None

    def stand_in(self, seat: int, on: bool) -> None:
        """Have a person's bot play their seat, or give it back."""
        self.stand_ins = self.stand_ins | {seat} if on else self.stand_ins - {seat}
        self._changes += 1
        if self.waiting and (self.waiting.stop or self.waiting.pending.player == seat):
            self.waiting = None

    def end(self) -> None:
        """Stop by agreement, where the game stands."""
        self.session.ended, self.waiting = True, None
        self._changes += 1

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
