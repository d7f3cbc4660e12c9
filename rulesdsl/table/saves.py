"""Saved games: a ruleset's text, who plays, and every input by name. docs/saves.md describes it."""

import json
import os
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from rulesdsl import limits
from rulesdsl.diagnostics import printable, shorten
from rulesdsl.engine.batch import DEFAULT_EFFORT, MOST_EFFORT
from rulesdsl.engine.compiled import Compiled
from rulesdsl.engine.corrections import TURN_ORDER, Change, as_input, changes_in, correctable, rows_at
from rulesdsl.engine.inputs import BadRecord, Input
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.session import Session
from rulesdsl.evaluate.runtime import Watcher
from rulesdsl.program import layout
from rulesdsl.program.stack import File, Stack
from rulesdsl.program.types import CARD, NO_ROW, Type
from rulesdsl.table.banker_phrases import BankerPhrases
from rulesdsl.table.save_file import Checksum
from rulesdsl.table.seating import Seat, player_names

# Format 2 is format 1 with corrections among the inputs. A game that has none is saved as 1.
FORMAT, NEWEST_FORMAT = 1, 2
KIND = "monorules saved game"
_MOST_BYTES = 256 * 1024 * 1024
_READS = 20
_T = TypeVar("_T")
_CALLED = {dict: "an object", list: "a list", str: "a text", int: "a whole number", bool: "true or false"}


class BadSave(Exception):
    """A file is no saved game that this release can open. The message names the file and the cause."""


@dataclass(frozen=True)
class Setup:
    """All that is settled before a game begins. `lang` is None where the user's locale decides."""

    stack: Stack
    seats: tuple[Seat, ...]
    seed: int
    max_turns: int | None = None
    manual_dice: bool = False
    manual_cards: bool = False
    lang: str | None = None
    effort: int = DEFAULT_EFFORT

    @property
    def people(self) -> int:
        return sum(seat.human << player for player, seat in enumerate(self.seats))


@dataclass(frozen=True)
class Save:
    """A file as it was read. Only `restore` can tell whether its inputs fit its rules."""

    name: str
    setup: Setup
    turns: int
    inputs: tuple[Any, ...]
    checksum: Checksum
    ended: bool = False


def header(setup: Setup) -> dict[str, Any]:
    """Every key of a save but `turns` and `inputs`."""
    files = [
        {
            "name": file.name,
            "extends": file.parents,
            "text": file.text,
            "translations": [{"lang": lang, "name": name, "text": text} for lang, name, text in file.locales],
        }
        | ({"parts": [{"name": name, "text": text} for name, text in file.parts]} if file.parts else {})
        | ({"bot_names": file.bot_names} if file.bot_names else {})
        for file in setup.stack.files
    ]
    return {
        "format": FORMAT,
        "kind": KIND,
        "players": [seat._asdict() for seat in setup.seats],
        "seed": setup.seed,
        "max_turns": setup.max_turns,
        "manual_dice": setup.manual_dice,
        "manual_cards": setup.manual_cards,
        "lang": setup.lang,
        "effort": setup.effort,
        "ruleset": {"main": setup.stack.main, "settings": setup.stack.settings, "files": files},
    }


def format_of(inputs: Iterable[Input]) -> int:
    """The earliest format that can hold these inputs."""
    return NEWEST_FORMAT if any(each.kind == "correct" for each in inputs) else FORMAT


def named_input(naming: Naming, made: Input) -> dict[str, Any]:
    values, entry = made.values, dict[str, Any]()
    match made.kind:
        case "move":
            action = naming.program.actions[values[0]]
            entry["move"] = action.name
            if action.args:
                pairs = zip(action.args, values[1:], strict=True)
                entry["args"] = {arg.name: naming.named(value, arg.type) for arg, value in pairs}
        case "roll":
            entry["roll"] = values
        case "pick":
            entry.update(pick=naming.ids[made.of][values[0]], of=made.of)
        case "draw":
            entry["draw"] = naming.ids["card"][values[0]]
        case "shuffle":
            entry["shuffle"] = [naming.ids["card"][card] for card in values]
        case "correct":
            entry["correct"] = [_named_change(naming, each) for each in changes_in(naming.program, made)]
            entry.update({"before_turn": values[0]} if values[0] else {})
        case _:
            raise AssertionError("a clone with fresh dice is never saved")
    return entry | {"given": True} if made.given else entry


def _named_change(naming: Naming, change: Change) -> dict[str, Any]:
    field, (row, key) = change.field, rows_at(naming.program, change.field, change.offset)
    named: dict[str, Any] = {"of": field.owner, "field": field.name}
    if field.id == layout.SEATS.id:
        named["place"] = row
    elif field.owner != "game":
        named["row"] = naming.ids[field.owner][row]
    if key is not None:
        named["by"] = naming.ids[field.by][key]
    return named | {"value": naming.named(change.value, field.type)}


def read(path: str | os.PathLike[str]) -> Save:
    """Read a file and check its shape. It is never written to."""
    name = printable(os.fspath(path))
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise BadSave(f"{name}: this is not a file")
        content = _content(path)
    except OSError as error:
        raise BadSave(f"{name}: {error.strerror}") from None
    if len(content) > _MOST_BYTES:
        raise BadSave(f"{name}: this file is larger than the limit of {_MOST_BYTES >> 20} MB")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        place = f", from line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise BadSave(f"{name}: this is a damaged saved game, or none at all: it is not JSON{place}") from None
    with _damage_in(name):
        if not isinstance(data, dict) or "format" not in data:
            raise BadSave(f"{name}: this is not a saved game of monorules")
        if (version := _key(data, "format", int)) > NEWEST_FORMAT:
            raise BadSave(
                f"{name}: this save has format {shorten(str(version))}, from a newer release of monorules; "
                f"this release reads formats up to {NEWEST_FORMAT}"
            )
        if version < FORMAT or data.get("kind") != KIND:
            raise BadSave(f"{name}: this is not a saved game of monorules")
        inputs, ended = tuple(_key(data, "inputs", list)), _typed(data.get("ended", False), bool, "`ended`")
        return Save(name, _setup(data), _count(data, "turns"), inputs, Checksum().then(content), ended)


def _content(path: str | os.PathLike[str]) -> bytes:
    """A large file that a game in play has replaced may be written to again, so it is then read anew."""
    for _ in range(_READS):
        with open(path, "rb") as file:
            before = os.fstat(file.fileno())
            content = file.read(min(before.st_size, _MOST_BYTES) + 1)
            if os.fstat(file.fileno()).st_ctime_ns == before.st_ctime_ns:
                break
    return content


@contextmanager
def _damage_in(name: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise BadSave(f"{name}: this saved game is damaged: {printable(str(error))}") from None


def _typed(value: Any, kind: type[_T], what: str) -> _T:
    if type(value) is not kind:
        raise ValueError(f"{what} must be {_CALLED[kind]}")
    return value


def _key(data: Mapping[str, Any], key: str, kind: type[_T]) -> _T:
    if key not in data:
        raise ValueError(f"`{key}` is missing")
    return _typed(data[key], kind, f"`{key}`")


def _each(data: Mapping[str, Any], key: str, kind: type[_T]) -> list[_T]:
    return [_typed(item, kind, f"each of `{key}`") for item in _key(data, key, list)]


def _count(data: Mapping[str, Any], key: str) -> int:
    if not 0 <= (count := _key(data, key, int)) <= limits.MOST:
        raise ValueError(f"`{key}` is out of range")
    return count


def _setup(data: Mapping[str, Any]) -> Setup:
    players = _each(data, "players", dict)
    if not 1 <= (effort := _typed(data.get("effort", DEFAULT_EFFORT), int, "`effort`")) <= MOST_EFFORT:
        raise ValueError("`effort` is out of range")
    return Setup(
        _stack(_key(data, "ruleset", dict)),
        tuple(Seat(_key(each, "name", str), _key(each, "bot", str), _key(each, "human", bool)) for each in players),
        _key(data, "seed", int),
        None if data.get("max_turns", 0) is None else _count(data, "max_turns"),
        _key(data, "manual_dice", bool),
        _key(data, "manual_cards", bool),
        None if data.get("lang", "") is None else _key(data, "lang", str),
        effort,
    )


def _stack(data: Mapping[str, Any]) -> Stack:
    files = tuple(_file(each, position) for position, each in enumerate(_each(data, "files", dict)))
    if len(files) > limits.FILES:
        raise ValueError(f"its ruleset has more than the limit of {limits.FILES} files")
    if (main := _count(data, "main")) >= len(files):
        raise ValueError("`main` is none of its files")
    settings = _each(data, "settings", list)
    if any([type(part) for part in setting] != [str, str] for setting in settings):
        raise ValueError("each of `settings` must be a name and a value")
    return Stack(files, main, tuple((name, value) for name, value in settings))


def _file(data: Mapping[str, Any], position: int) -> File:
    parents = tuple(_each(data, "extends", int))
    if not all(0 <= parent < position for parent in parents):
        raise ValueError("a file extends one that does not come before it")
    translations = _each(data, "translations", dict)
    locales = tuple(
        (_key(each, "lang", str), _key(each, "name", str), _key(each, "text", str)) for each in translations
    )
    optional = {"parts": [], "bot_names": [], **data}
    parts = tuple((_key(each, "name", str), _key(each, "text", str)) for each in _each(optional, "parts", dict))
    bot_names = tuple(_each(optional, "bot_names", str))
    return File(_key(data, "name", str), _key(data, "text", str), parents, locales, parts, bot_names)


def _numbered(naming: Naming, value: Any, type: Type, what: str) -> int:
    _typed(value, {"int": int, "set": list, "bool": bool}.get(type.kind, str), what)
    for row in value if type.kind == "set" else ():
        _typed(row, str, f"each of {what}")
    number = naming.numbered(value, type)
    if type.kind == "row" and number < 0:
        raise ValueError(f"{what} is empty")
    return number


def _move(naming: Naming, entry: Mapping[str, Any]) -> tuple[int, ...]:
    name, args = _key(entry, "move", str), _typed(entry.get("args", {}), dict, "`args`")
    for id, action in enumerate(naming.program.actions):
        if action.name == name:
            if set(args) != {arg.name for arg in action.args}:
                raise ValueError(f"these are not the arguments of `{name}`")
            return id, *(_numbered(naming, args[arg.name], arg.type, f"`{arg.name}`") for arg in action.args)
    raise ValueError(f"there is no action `{shorten(name)}`")


def _change(naming: Naming, entry: Mapping[str, Any]) -> Change:
    owner, name = _key(entry, "of", str), _key(entry, "field", str)
    fields = (*correctable(naming.program), *TURN_ORDER)
    if (field := next((each for each in fields if (each.owner, each.name) == (owner, name)), None)) is None:
        raise ValueError(f"there is no field `{shorten(owner)}.{shorten(name)}` to correct")
    offset = 0 if owner == "game" else _numbered(naming, entry.get("row"), Type("row", owner), "`row`")
    if field.id == layout.SEATS.id and (offset := _count(entry, "place")) >= len(naming.players):
        raise ValueError("`place` is out of range")
    if field.by:
        key = _numbered(naming, entry.get("by"), Type("row", field.by), "`by`")
        offset = offset * len(naming.program.rows[field.by].ids) + key
    value = entry.get("value")
    if field.type.kind == "row" and value is None:
        return Change(field, offset, NO_ROW)
    return Change(field, offset, _numbered(naming, value, field.type, "`value`"))


def _input(naming: Naming, entry: Any) -> Input:
    given = _typed(_typed(entry, dict, "it").get("given", False), bool, "`given`")
    match sorted(entry.keys() - {"given"}):
        case ["move"] | ["args", "move"]:
            return Input("move", _move(naming, entry), given)
        case ["correct"] | ["before_turn", "correct"]:
            changes = [_change(naming, each) for each in _each(entry, "correct", dict)]
            return as_input(changes, _count({"before_turn": 0, **entry}, "before_turn"), given)
        case ["roll"]:
            return Input("roll", tuple(_each(entry, "roll", int)), given)
        case ["draw"]:
            return Input("draw", (_numbered(naming, entry["draw"], CARD, "`draw`"),), given)
        case ["shuffle"] if not given:
            cards = _each(entry, "shuffle", str)
            return Input("shuffle", tuple(_numbered(naming, card, CARD, "a card") for card in cards))
        case ["of", "pick"] if not given and (of := _key(entry, "of", str)) in naming.ids:
            return Input("pick", (_numbered(naming, entry["pick"], Type("row", of), "`pick`"),), of=of)
    raise ValueError("it is no move, roll, draw, shuffle, pick or correction")


def _inputs(naming: Naming, save: Save) -> Iterator[Input]:
    for number, entry in enumerate(save.inputs, 1):
        try:
            yield _input(naming, entry)
        except ValueError as error:
            raise ValueError(f"input {number}: {error}") from None


def new_session(compiled: Compiled, setup: Setup) -> Session:
    """A game that is yet to start. Seats that the rules do not allow are a `ValueError`."""
    naming = Naming(compiled.interpreter, player_names(compiled, [seat.name for seat in setup.seats]))
    opening = naming.interpreter.store.opening(compiled.bots([seat.bot for seat in setup.seats], len(setup.seats)))
    opening[layout.PEOPLE.start] = setup.people
    # People start their own throws even where the seed decides them.
    manual = (("roll", "draw") if setup.manual_cards else ("roll",)) if setup.people else ()
    session = Session(naming, opening, setup.seed, setup.max_turns, manual=manual, people=setup.people)
    session.correction_words = BankerPhrases(compiled.lang).correction_words
    return session


def prepare(compiled: Compiled, save: Save) -> Session:
    """The saved game before its start, with all its inputs still to be played back."""
    with _damage_in(save.name):
        session = new_session(compiled, save.setup)
        session.inputs += _inputs(session.naming, save)
        return session


def play_back(session: Session, save: Save, watcher: Watcher | None = None) -> None:
    """Bring a prepared session to where the game was saved. At the end of a turn, it is left there."""
    session.watch(watcher)
    try:
        # Turns that need no input are played only as far as a game may plausibly go, whatever the file claims.
        session.start(until=min(save.turns, len(save.inputs) + limits.TURN_ANSWERS))
    except BadRecord as error:
        raise BadSave(f"{save.name}: this saved game is damaged: {error}") from None
    session.ended = save.ended


def restore(compiled: Compiled, save: Save) -> Session:
    """The game as it was saved, with no limit on its turns. `compiled` is `save.setup.stack`, loaded.

    It waits for a decision or for a person's throw or card, or is over, or is `capped` at the end of a turn, from
    where `next_turn` goes on. A clone with a seed waits only for decisions.
    """
    session = prepare(compiled, save)
    session.max_turns = None
    play_back(session, save)
    return session
