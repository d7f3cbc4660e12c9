"""The loop of a game at the terminal: the table plays on, and whatever it waits for is put to the people."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.inputs import CardDraw, Throw
from rulesdsl.engine.records import IllegalMove
from rulesdsl.table.menu import Menu
from rulesdsl.table.plans import MovePlan
from rulesdsl.table.trades import Offer
from rulesdsl.table.windows import Window
from rulesdsl.terminal import banker, manual_chance
from rulesdsl.terminal.console import AskAgain, Console, Quit, choose
from rulesdsl.terminal.decisions import DecisionDialog, HandOver
from rulesdsl.terminal.prompts import Prompt
from rulesdsl.terminal.style import RED, YELLOW
from rulesdsl.terminal.text import Text, styled

# A turn of this many lines gets a pause of the full pace, and none gets more than twice that.
_USUAL_LINES = 4


class GameLoop:
    """Plays a turn at a time, and shows one in which nobody was asked anything for about `pace` seconds."""

    def __init__(self, console: Console, pace: float) -> None:
        self.console, self.table, self.say, self.pace = console, console.table, console.say, pace
        self._asked = False
        self._lines_before = 0
        # The person that a window is being handed to, and what was typed for them.
        self._handed: HandOver | None = None

    def run(self, start: Callable[[], object]) -> None:
        """Play until the game ends or is stopped, or until somebody leaves, which raises `Quit` or `EOFError`."""
        step: Callable[[], object] = start
        while True:
            try:
                with suppress(AskAgain):
                    if step() is False:
                        return
            except RulesetError as error:
                self._offer_undo(error)
            step = self._step

    def _picks(self, heading: Text, options: Sequence[str], enter: int) -> int:
        def understand(words: Sequence[str]) -> int:
            return choose(self.say, words, [[option] for option in options]) if words else enter

        return self.console.ask(Prompt(heading, options, options[enter]), understand)

    def _offer_undo(self, error: RulesetError) -> None:
        session = self.table.session
        if session.last_given is None or not self.console.screen.live:
            raise error
        failed = styled(self.say("failed", why=error.diagnostics[0].message), RED)
        try:
            if self._picks(failed, [self.say("take_it_back"), self.say("leave")], enter=1) == 0:
                banker.undo(self.console)
        except AskAgain:
            if session.pending:
                return
        except (Quit, EOFError):
            pass
        raise error

    def _step(self) -> bool:
        table, console = self.table, self.console
        if (waiting := table.advance()) is None:
            return self._next_turn()
        handed, self._handed, self._asked = self._handed, None, True
        words = handed.words if handed and waiting.stop and waiting.stop.player == handed.player else ()
        console.save()
        if waiting.menu:
            self._decide(waiting.menu, words)
        elif isinstance(waiting.pending, CardDraw):
            table.supply([manual_chance.ask_card(console, waiting.pending)])
        elif isinstance(waiting.pending, Throw):
            table.supply(manual_chance.ask_throw(console, waiting.pending))
        return True

    def _decide(self, menu: Menu, words: Sequence[str]) -> None:
        window = self.table.window()
        chosen = DecisionDialog(self.console, menu, window).ask(words)
        if isinstance(chosen, HandOver):
            self._hand_over(chosen, window)
        elif isinstance(chosen, MovePlan):
            self.table.answer_all(chosen.steps)
        elif isinstance(chosen, Offer):
            self._counter(chosen)
        elif window is not None and chosen[0] == menu.default[0]:
            # At one screen, a pass speaks for everyone who had the floor.
            self.table.floor.holders.clear()
            self.table.pass_window(window, chosen)
        else:
            self.table.answer(chosen)

    def _hand_over(self, chosen: HandOver, window: Window | None) -> None:
        table, self._handed = self.table, chosen
        if table.floor.on_request:
            # At one screen, whoever had the floor has just given it up.
            table.floor.release(table.session.question.player)
            table.take_floor(chosen.player)
        elif window and chosen.player in window.later:
            table.hand_over(chosen.player, insists=bool(chosen.words))
        else:
            table.turn_to(chosen.player)

    def _counter(self, offer: Offer) -> None:
        try:
            self.table.counter(offer.args)
        except IllegalMove as error:
            self.console.screen.note(styled(error.refusal.text, YELLOW))

    def _next_turn(self) -> bool:
        table = self.table
        if table.stopped:
            return False
        if self.pace and table.thrower is None and not self._asked:
            self._pause()
            if table.session.pending:
                return True
        self._asked, self._lines_before = table.thrower is not None, table.journal.count
        while self.console.next_floor:
            table.floor.hold(self.console.next_floor.pop())
        return table.next_turn()

    def _pause(self) -> None:
        console, screen, watching = self.console, self.console.screen, self.table.only_bots
        if screen.in_lines and not watching:
            return
        console.save()
        seconds = self.pace * min((self.table.journal.count - self._lines_before) / _USUAL_LINES, 2)
        has_floor = self.table.floor.on_request and console.program.view.windows and console.session.turns
        interrupted = screen.pause(
            seconds, self.say("watching") if watching else self.say("floor_key") * bool(has_floor)
        )
        if watching and interrupted:
            screen.drop_key()
            if self._picks(styled(self.say("paused")), [self.say("go_on"), self.say("to_the_end")], enter=0) == 1:
                self.pace = 0
        elif watching:
            console.log.mark_read()
        elif interrupted and has_floor and screen.space_pressed():
            self.table.take_floor(next(each for each in console.view.remaining if each in console.people))
