"""The text of a ruleset and all its layers, from which it can be loaded again on any machine."""

from dataclasses import dataclass


@dataclass(frozen=True)
class File:
    """One layer. `parents` are the positions of the earlier files that it extends.

    `locales` has the language, name and text of each file that translates it, and `parts` the name and text of each
    of its parts. Only a bot file has `bot_names`: what `--bot` called it.
    """

    name: str
    text: str
    parents: tuple[int, ...]
    locales: tuple[tuple[str, str, str], ...] = ()
    parts: tuple[tuple[str, str], ...] = ()
    bot_names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stack:
    """Files in load order. `main` is the one that was named first, and `settings` are those of `--set`."""

    files: tuple[File, ...]
    main: int
    settings: tuple[tuple[str, str], ...] = ()
