"""The log: each event and action, with its arguments and its sentence."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rulesdsl.engine.machine import Watcher
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import Frame, State
from rulesdsl.program.model import Routine


@dataclass(frozen=True)
class Entry:
    """An event or an action. `player` is whose it is, if anyone's. A secret action has no `args`."""

    kind: Literal["event", "action"]
    name: str
    player: str | None
    args: Mapping[str, Any]
    text: str


def as_json(entry: Entry) -> dict[str, Any]:
    if entry.kind == "event":
        return {"event": entry.name, "args": entry.args, "text": entry.text}
    return {"action": entry.name, "player": entry.player, "args": entry.args, "text": entry.text}


class Narrator(Watcher):
    """Hands each entry to `tell`."""

    def __init__(self, naming: Naming, tell: Callable[[Entry], object]) -> None:
        self._naming = naming
        self._tell = tell
        self._actions = {action.name: action for action in naming.program.actions}

    def enter(self, routine: Routine, frame: Frame, s: State) -> None:
        if routine.kind == "card":
            return
        naming, first = self._naming, 0
        if routine.kind == "action":
            action = self._actions[routine.name]
            first = len(routine.params) if action.secret else action.bound
        player = (
            None if routine.owner is None else naming.named(frame[routine.owner], routine.params[routine.owner].type)
        )
        args = naming.arguments(routine.params, frame, first)
        self._tell(Entry(routine.kind, routine.name, player, args, naming.text(routine.sentence, s, frame)))
