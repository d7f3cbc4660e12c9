"""What the table asks, and what a screen must do to ask it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from rulesdsl.terminal.style import BOLD
from rulesdsl.terminal.text import Text, styled


@dataclass(frozen=True)
class Prompt:
    """A question for a screen. `enter` says what an empty answer does, and `complete` what may follow some words."""

    heading: Text
    menu: Sequence[str] = ()
    enter: str = ""
    secret: bool = False
    complete: Callable[[str], Iterable[str]] = lambda before: ()
    # The player who is asked, and the lines that belong to the question.
    player: int | None = None
    context: Sequence[Text] = ()
    # Whose menu it is, where several people are asked at once.
    whose: Sequence[tuple[str, str]] = ()

    @property
    def items(self) -> list[Text]:
        items = [[(str(number), BOLD), (" ", ""), *styled(label)] for number, label in enumerate(self.menu, 1)]
        return [list(self.whose), *items] if self.whose else items


class Screen(Protocol):
    """Where people are asked and shown things. `live` is whether somebody is there.

    `ask` and `page` raise `EOFError` at the end of input.
    """

    live: bool
    in_lines: bool

    def ask(self, prompt: Prompt) -> str: ...

    def note(self, text: Text) -> None:
        """Say something before the next question."""

    def page(self, lines: Sequence[Text]) -> None:
        """Show something that was looked up."""

    def board(self) -> None: ...

    def pause(self, seconds: float, caption: str) -> bool:
        """Show the game for a while. True if a key has cut that short."""

    def drop_key(self) -> None:
        """Forget what cut `pause` short."""

    def space_pressed(self) -> bool:
        """Whether the space bar cut `pause` short. Any other key is kept for the next question."""

    def busy(self, caption: str) -> None:
        """Say at once that an answer will take a while."""


def completions(prompt: Prompt, line: str) -> list[str]:
    """The whole lines that `line` may be the beginning of."""
    start = max(line.rfind(gap) for gap in " ,、\u3000") + 1
    before, word = line[:start], line[start:].casefold()
    options = () if prompt.secret else dict.fromkeys(prompt.complete(before))
    return [before + option for option in options if option.casefold().startswith(word)]
