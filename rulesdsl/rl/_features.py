"""What one player may know, as a vector of fixed length."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulesdsl import limits
from rulesdsl.engine.moves import Question
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.secrets import may_know
from rulesdsl.program import layout
from rulesdsl.program.layout import Field
from rulesdsl.program.types import INT, PLAYER, Type, members
from rulesdsl.rl._choices import PartialMove

Vector = NDArray[np.float32]
_PUBLIC = (layout.REMAINING, layout.WINNERS, layout.CURRENT, layout.TURN, layout.ROUND)
_FLAG = Type("bool")


class _Feature(NamedTuple):
    """Where a value starts in the vector. A row takes one place for each row of its type, and so does a set."""

    start: int
    kind: str

    def write(self, vector: Vector, value: Any) -> None:
        if self.kind == "row":
            if value >= 0:
                vector[self.start + value] = 1
        elif self.kind == "set":
            for row in members(value):
                vector[self.start + row] = 1
        elif self.kind == "ints":
            vector[self.start : self.start + min(len(value), limits.DICE)] = value[: limits.DICE]
        elif self.kind != "text":
            vector[self.start] = value


class Features:
    """Builds observations. Only fields that the ruleset declares are read, so the order of a deck cannot get in."""

    def __init__(self, naming: Naming) -> None:
        self._ids = naming.ids
        self.names: list[str] = []
        self.flags: list[bool] = []
        # Each slot of the state, its feature, its field, and the row that it belongs to.
        self._state: list[tuple[int, _Feature, Field, int]] = []
        self._known: dict[int, list[tuple[int, _Feature]]] = {}
        self._me, self._asked = self._feature("me", PLAYER), self._feature("asked", PLAYER)
        self._state += [(field.start, self._feature(field.name, field.type), field, 0) for field in _PUBLIC]
        for seat in range(len(naming.players)):
            self._state.append((layout.SEATS.start + seat, self._feature(f"seats[{seat}]", PLAYER), layout.SEATS, 0))
        for field in naming.program.fields:
            if field.role in ("state", "resource"):
                self._add_field(field, len(naming.program.rows[field.by].ids) if field.by else 1)
        self._decisions = {
            each.name: self._features(f"decision:{each.name}", each.params[1:]) for each in naming.program.decisions
        }
        self._actions = [
            self._features(f"action:{each.name}", [(arg.name, arg.type) for arg in each.args]) if each.args else []
            for each in naming.program.actions
        ]
        self._spelling = [
            [self._feature(f"choosing:{each.name}.{arg.name}", _FLAG) for arg in each.args]
            for each in naming.program.actions
        ]
        self._low, self._high = self._feature("low", INT), self._feature("high", INT)

    def _feature(self, name: str, type: Type) -> _Feature:
        feature = _Feature(len(self.names), type.kind)
        if type.kind in ("row", "set"):
            self.names += [f"{name}={id}" for id in self._ids.get(type.row, ())]
        elif type.kind == "ints":
            self.names += [f"{name}[{place}]" for place in range(limits.DICE)]
        elif type.kind != "text":
            self.names.append(name)
        self.flags += [type.kind not in ("int", "ints")] * (len(self.names) - feature.start)
        return feature

    def _features(self, name: str, params: Sequence[tuple[str, Type]]) -> list[_Feature]:
        return [self._feature(name, _FLAG), *(self._feature(f"{name}.{param}", type) for param, type in params)]

    def _add_field(self, field: Field, stride: int) -> None:
        keys = [f"[{id}]" for id in self._ids[field.by]] if field.by else [""]
        for row, id in enumerate(self._ids.get(field.owner, (field.owner,))):
            for slot, key in enumerate(keys, field.start + row * stride):
                feature = self._feature(f"{id}.{field.name}{key}", field.type)
                self._state.append((slot, feature, field, row))

    def of_state(self, player: int, s: Sequence[Any], question: Question | None) -> Vector:
        """Everyone sees who is asked which decision. Only the asked player sees its parameters."""
        vector = np.zeros(len(self.names), np.float32)
        self._me.write(vector, player)
        if player not in self._known:
            self._known[player] = [
                (slot, feature) for slot, feature, of, row in self._state if may_know(player, of, row)
            ]
        for slot, feature in self._known[player]:
            feature.write(vector, s[slot])
        if question:
            self._asked.write(vector, question.player)
            values = [1, *question.frame[1:]] if may_know(player, question.decision, question.player) else [1]
            for feature, value in zip(self._decisions[question.decision.name], values, strict=False):
                feature.write(vector, value)
        return vector

    def add_partial(self, vector: Vector, partial: PartialMove, allowed: Any) -> None:
        """`allowed` is the domain of the argument that is being spelt."""
        features, values = self._actions[partial.action], [1, *partial.args]
        self._spelling[partial.action][len(partial.args)].write(vector, 1)
        if features[len(values)].kind == "int":
            self._low.write(vector, allowed[0])
            self._high.write(vector, allowed[1])
            values.append(allowed[0] + partial.part)
        elif features[len(values)].kind == "set":
            values.append(partial.part)
        for feature, value in zip(features, values, strict=False):
            feature.write(vector, value)
