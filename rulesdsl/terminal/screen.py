"""The table on a whole terminal. It draws every line but the last, which is the line editor's."""

import os
import signal
import sys
import termios
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input.typeahead import clear_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output.vt100 import Vt100_Output

from rulesdsl.diagnostics import printable
from rulesdsl.terminal.layout import ScreenLayout
from rulesdsl.terminal.lines import MARK, key_within
from rulesdsl.terminal.prompts import Prompt, completions
from rulesdsl.terminal.style import DIM, Paint
from rulesdsl.terminal.text import Text, crop, cut, flow, padded, painted, styled, wrap

_ENTER, _LEAVE = "\x1b[?1049h\x1b[2J", "\x1b[?1049l"
_LOCAL_MODES, _CHARACTERS = 3, 6


class _History(InMemoryHistory):
    """Earlier answers, for the Up key. The editor adds nothing by itself, so that a secret one never gets in."""

    def append_string(self, string: str) -> None:
        pass

    def remember(self, string: str) -> None:
        super().append_string(string)


class FullScreen:
    """A `Screen` that draws the board on a whole terminal. Use it inside `opened`."""

    live = True
    in_lines = False

    def __init__(self, layout: ScreenLayout) -> None:
        self.layout, self.say, self.paint = layout, layout.say, Paint(layout.color)
        self._prompt = Prompt([])
        self._notes: list[Text] = []
        self._page: Sequence[Text] = ()
        self._whole: Sequence[Text] | None = None
        self._choices: list[Text] = []
        self._size = (0, 0)
        self._typed_ahead = False
        self._cooked = termios.tcgetattr(sys.stdin)
        self._history = _History()
        keys = KeyBindings()
        keys.add("tab")(self._complete)
        keys.add("c-z")(lambda event: self._suspend())
        keys.add("c-l")(lambda event: self._redraw())
        output = Vt100_Output.from_pty(sys.stdout)
        output.enable_cpr = False
        self._editor: PromptSession[str] = PromptSession(
            history=self._history, key_bindings=keys, erase_when_done=True, wrap_lines=False, output=output
        )
        self._editor.app.before_render += self._follow_resize

    @contextmanager
    def opened(self) -> Iterator[None]:
        """The other screen of the terminal, on which keys pressed while the bots play leave no mark."""
        quiet = termios.tcgetattr(sys.stdin)
        quiet[_LOCAL_MODES] &= ~(termios.ECHO | termios.ICANON)
        quiet[_CHARACTERS][termios.VMIN], quiet[_CHARACTERS][termios.VTIME] = 1, 0
        stop = signal.signal(signal.SIGTSTP, lambda *_: self._suspend())
        end = signal.signal(signal.SIGTERM, self._terminate)
        try:
            self._switch(quiet, _ENTER)
            yield
        finally:
            self._switch(self._cooked, _LEAVE)
            signal.signal(signal.SIGTSTP, stop)
            signal.signal(signal.SIGTERM, end)

    def _switch(self, modes: list[Any], screen: str) -> None:
        with suppress(termios.error, OSError):
            termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
            os.write(sys.stdout.fileno(), screen.encode())

    def _terminate(self, number: int, frame: object) -> None:
        self._switch(self._cooked, "\x1b[?2004l" + _LEAVE)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    def _suspend(self) -> None:
        modes, handler = termios.tcgetattr(sys.stdin), signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        self._switch(self._cooked, _LEAVE)
        os.killpg(0, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self._switch(modes, _ENTER)
        if self._editor.app.is_running:
            self._redraw()

    @staticmethod
    def _measure() -> tuple[int, int]:
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
        return max(columns or 80, 8), max(rows or 24, 3)

    def _question(self, columns: int) -> list[Text]:
        prompt = self._prompt
        notes = [part for note in self._notes for part in wrap(note, columns, 2)]
        asked, menu = wrap(prompt.heading, columns, 2) + flow(prompt.context, columns), flow(prompt.items, columns)
        # What is cut from a long menu can still be typed or completed.
        room = max(self._measure()[1] - len(notes) - len(asked) - 5, 2)
        asked += menu if len(menu) <= room else [*menu[: room - 2], styled("...", DIM), menu[-1]]
        return [[("-" * columns, DIM)], *notes, *asked, *flow(self._choices, columns, "  ")[:2]]

    def _draw(self) -> None:
        self._size = columns, rows = self._measure()
        if self._whole is None:
            lines = self.layout.draw(columns, rows - 1, self._question(columns), self._page, self._prompt.player)
        else:
            lines = padded([crop(line, columns) for line in self._whole], rows - 1)
        # Each line is cleared first: clearing after a full one would take its last cell too.
        drawn = [f"\x1b[{row};1H\x1b[K{painted(line, self.paint)}" for row, line in enumerate([*lines, []], 1)]
        sys.stdout.write("".join(drawn))
        sys.stdout.flush()

    def _redraw(self) -> None:
        self._editor.app.renderer.erase()
        self._draw()

    def _follow_resize(self, app: object) -> None:
        if self._measure() != self._size:
            self._redraw()

    def _complete(self, event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        found = completions(self._prompt, buffer.text)
        if found:
            shared = takewhile(lambda chars: len(set(chars)) == 1, zip(*found, strict=False))
            line = found[0] + " " if len(found) == 1 else max(buffer.text, "".join(c[0] for c in shared), key=len)
            buffer.document = Document(printable(line))
        self._choices = [styled(each.rpartition(" ")[2], DIM) for each in found] if len(found) > 1 else []
        self._redraw()

    def _mark(self) -> str:
        enter = self._prompt.enter and f"[{self.say('enter', does=self._prompt.enter)}] "
        return cut(styled(enter)[0][0], max(self._size[0] - 20, 0)) + MARK

    def _read(self, prompt: Prompt) -> str:
        self._prompt, self._choices, self._typed_ahead = prompt, [], False
        self._draw()
        return self._editor.prompt(self._mark, is_password=prompt.secret)

    def ask(self, prompt: Prompt) -> str:
        line = self._read(prompt)
        self._notes, self._page = [], ()
        if line.strip() and not prompt.secret:
            self._history.remember(line)
        return line

    def note(self, text: Text) -> None:
        self._notes = [*self._notes[-2:], text]

    def page(self, lines: Sequence[Text]) -> None:
        """A short page stands above the question. A long one takes the whole screen, a part at a time."""
        columns, rows = self._measure()
        wrapped = [part for line in lines for part in wrap(line, columns, 2)]
        if len(wrapped) + len(self._question(columns)) + 2 <= rows:
            self._page = lines
            return
        try:
            for start in range(0, len(wrapped), rows - 1):
                self._whole = wrapped[start:]
                if self._read(Prompt([], enter=self.say("more" if len(self._whole) >= rows else "go_on"))).strip():
                    break
        finally:
            self._whole = None

    def board(self) -> None:
        self.page(self.layout.whole(*self._measure()))

    def drop_key(self) -> None:
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
        clear_typeahead(self._editor.input)
        self._typed_ahead = False

    def space_pressed(self) -> bool:
        keys = self._editor.input.read_keys()
        if keys and not self._typed_ahead and all(key.data.isspace() and key.data not in "\r\n" for key in keys):
            return True
        store_typeahead(self._editor.input, keys)
        self._typed_ahead = True
        return False

    def busy(self, caption: str) -> None:
        self._prompt = Prompt(styled(caption, DIM))
        self._draw()

    def pause(self, seconds: float, caption: str) -> bool:
        self.busy(caption)
        return self._typed_ahead or key_within(seconds)
