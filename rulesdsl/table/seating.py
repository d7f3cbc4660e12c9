"""Who sits at the table."""

import random
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from rulesdsl.diagnostics import UNPRINTABLE
from rulesdsl.engine.compiled import NAMES, Compiled

LONGEST_NAME = 24
_JAPANESE_NAMES = tuple(
    "あおい はると さくら ゆうき めい りく ひなた そうた なぎ つばさ まこと いつき かえで たくみ のぞみ わかな".split()  # noqa: SIM905
)
_KATAKANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}


class Seat(NamedTuple):
    """A player. A person has a bot too, which gives their hints."""

    name: str
    bot: str
    human: bool = False


def random_seed() -> int:
    return random.SystemRandom().randrange(1_000_000)


def fold(text: str) -> str:
    """A name as it is compared: without regard to letter case, width, punctuation or the kind of kana."""
    folded = unicodedata.normalize("NFKC", text).casefold().translate(_KATAKANA)
    return re.sub(r"[\W_]", "", folded) or folded.strip()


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


def good_names(names: Sequence[str]) -> bool:
    return len(set(map(fold, names))) == len(names) and all(
        0 < len(name) <= LONGEST_NAME and not UNPRINTABLE.search(name) for name in names
    )


def seats(
    compiled: Compiled, people: Sequence[str], bots: Sequence[str], players: int | None, lang: str | None = None
) -> tuple[Seat, ...]:
    """The people, and bots with names in `lang` or the rules' language. What cannot be seated is a `ValueError`."""
    people = [" ".join(name.split()) for name in people]
    if people and not good_names(people):
        raise ValueError(f"each player needs a name of their own, of 1 to {LONGEST_NAME} printable characters")
    named = len(people) + len(bots)
    count = compiled.player_count(players)
    if players is None and named > count:
        count = compiled.player_count(named)
    if people and named > count:
        raise ValueError(f"{named} seats are named, but there are only {count} players")
    # Bots leave people their initials, which stand for them on the board.
    taken = {fold(name[0]) for name in people}
    names = _JAPANESE_NAMES if (lang or compiled.lang) == "ja" else NAMES
    free = [name for name in names if fold(name[0]) not in taken]
    machines = [
        Seat(name, bot.name) for name, bot in zip(free, compiled.seating(bots, count - len(people)), strict=False)
    ]
    return (*(Seat(name, compiled.program.rows["bot"].ids[0], True) for name in people), *machines)
