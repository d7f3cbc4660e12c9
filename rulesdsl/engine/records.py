"""The plain values that a `Game` takes and gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Request:
    """Who is asked what. `actions` maps each action on offer to the names of its arguments."""

    player: str
    decision: str
    args: Mapping[str, Any]
    prompt: str
    actions: Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Move:
    """An action, and its arguments by name. Left out, a subset is empty and a range is its low end."""

    action: str
    args: Mapping[str, Any] = field(default_factory=dict)

    def __hash__(self) -> int:
        """A search keeps moves in sets and as keys."""
        values = (frozenset(each) if isinstance(each, list | set) else each for each in self.args.values())
        return hash((self.action, frozenset(zip(self.args, values, strict=True))))


@dataclass(frozen=True)
class Domain:
    """What an argument may be: one of `values`, or with `subset` any number of them."""

    name: str
    values: Sequence[Any]
    subset: bool


@dataclass(frozen=True)
class Refusal:
    """Why a move is refused. `reason` names an argument or a requirement, or is `not_now`; `text` is for a player."""

    reason: str
    text: str


class IllegalMove(ValueError):
    """`Game.apply` was given a move that the rules refuse. The game is as it was."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return f"{self.refusal.text} ({self.refusal.reason})"
