"""Rulesets to machine code, through the cache."""

import hashlib
import os
import struct
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from rulesdsl import places
from rulesdsl.engine.compiled import Compiled
from rulesdsl.native import llvm
from rulesdsl.program.model import Program
from rulesdsl.version import __version__

if TYPE_CHECKING:
    from rulesdsl.native.module import ModuleText

# Code is `plain`, or has the hooks of `native/hooks.py`. That for `rollouts` has them too, but checks no invariant
# and reports no metric: a look-ahead needs neither, and its guesses at secrets may break an invariant.
Kind = Literal["plain", "hooked", "rollouts"]
# Turns LLVM's text form into an object file.
Compile = Callable[[str], bytes]

_T = TypeVar("_T")
_HEADER = struct.Struct("<qq")
_THREAD_START = threading.Lock()
_this_thread = threading.local()
_COMPILER_STACK = 64 << 20
# Every edit of a ruleset makes a new entry in the cache, so those unused for longest go.
_PREFIX, _KEPT_COMPILES = "native-", 200


class MachineCode(NamedTuple):
    """Loaded code. `own_constants` are those in which this ruleset differs from the others that share it."""

    entry: Callable[..., int]
    block_words: int
    stack_words: int
    own_constants: Sequence[int] = ()


def on_own_thread(work: Callable[[], _T], stack_bytes: int) -> _T:
    """Run foreign code on a stack of a known size, while this thread stays open to Ctrl-C.

    Work that makes many such calls can itself be run this way, and they then share its thread.
    """
    if getattr(_this_thread, "stack_bytes", 0) >= stack_bytes:
        return work()
    results: list[_T] = []
    errors: list[BaseException] = []
    done = threading.Event()

    def run() -> None:
        _this_thread.stack_bytes = stack_bytes
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        done.set()

    with _THREAD_START:
        usual = threading.stack_size(-(-stack_bytes >> 20) << 20)
        try:
            threading.Thread(target=run, daemon=True).start()
        finally:
            threading.stack_size(usual)
    while not done.wait(0.2):
        pass
    if errors:
        raise errors[0]
    return results[0]


@cache
def _release_key() -> str:
    """The version, and the state of the package's files, which in a checkout change while the version does not."""
    files = [
        os.path.join(folder, name)
        for folder, _, names in os.walk(places.PACKAGE)
        for name in names
        if name.endswith(".py")
    ]
    stamps = sorted((status.st_mtime_ns, status.st_size) for status in map(os.stat, [*files, str(places.GRAMMAR)]))
    return f"{__version__} {stamps} {llvm.platform_key()}"


def _entry_name(text: str) -> str:
    return _PREFIX + hashlib.sha256(f"{_release_key()} {text}".encode(errors="replace")).hexdigest()[:32]


def compile_here(text: str) -> bytes:
    try:
        return on_own_thread(lambda: llvm.compile_object(text), _COMPILER_STACK)
    except RuntimeError as error:
        raise llvm.NativeUnavailable(f"it could not be compiled: {llvm.first_line(error)}") from error


def compile_all(
    rulesets: Sequence[Compiled], kind: Kind = "plain", compile: Compile = compile_here
) -> list[MachineCode]:
    """Machine code for each ruleset. Those that differ only in their constants are compiled once."""
    # A lone ruleset is looked up by its text, so that a warm start need not even optimise it.
    lone = _entry_name(repr((kind, rulesets[0].stack, rulesets[0].variant))) if len(rulesets) == 1 else None
    if lone and (stored := places.read_cached(lone)):
        return [_loaded(stored)]
    return compile_programs((ruleset.optimised for ruleset in rulesets), kind, compile, lone)


def compile_programs(
    programs: Iterable[Program], kind: Kind, compile: Compile, name: str | None = None
) -> list[MachineCode]:
    """The same for optimised programs. The cache knows them by their code, unless a lone one is given a `name`."""
    _release_key()  # Fails at once where there is no LLVM.
    from rulesdsl.native.module import ModuleText, TooLarge, link

    groups: defaultdict[object, dict[int, ModuleText]] = defaultdict(dict)
    shapes: dict[object, tuple[tuple[str, str], ...]] = {}
    for position, program in enumerate(programs):
        try:
            found = _listing(program, kind)
        except TooLarge:
            raise llvm.NativeUnavailable("this ruleset is too large to compile") from None
        shape = shapes.setdefault(found.shape, found.shape)
        groups[shape, len(found.constants), found.block_words][position] = found._replace(shape=shape)
    compiled = {}
    for group in groups.values():
        text, own_constants = link(list(group.values()))
        entry, first = name or _entry_name(text), next(iter(group.values()))
        stored = places.read_cached(entry)
        if stored is None:
            stored = _HEADER.pack(first.block_words, first.stack_words) + compile(text)
            places.write_cached(entry, stored)
            places.prune_cached(_PREFIX, _KEPT_COMPILES)
        code = _loaded(stored)
        compiled.update(
            {position: code._replace(own_constants=words) for position, words in zip(group, own_constants, strict=True)}
        )
    return [compiled[position] for position in range(len(compiled))]


def _listing(program: Program, kind: Kind) -> "ModuleText":
    if kind == "plain":
        from rulesdsl.native.games import listing as plain

        return plain(program)
    from rulesdsl.native.hooks import listing as hooked

    return hooked(replace(program, invariants=(), metrics=()) if kind == "rollouts" else program)


def _loaded(stored: bytes) -> MachineCode:
    return MachineCode(llvm.load_object(stored[_HEADER.size :]), *_HEADER.unpack_from(stored))
