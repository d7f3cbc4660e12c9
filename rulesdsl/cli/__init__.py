"""The command line. Each module here without a leading `_` is one command, imported only when it is called."""

import contextlib
import errno
import gc
import importlib
import io
import os
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import click

from rulesdsl.cli._output import complain
from rulesdsl.diagnostics import RulesetError
from rulesdsl.limits import OBJECTS_PER_COLLECTION
from rulesdsl.version import __version__


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _reporting_failures(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _reporting_failures(ctx):
            return super().invoke(ctx)


@contextlib.contextmanager
def _reporting_failures(ctx: click.Context) -> Iterator[None]:
    """Turn what may go wrong in any command into a message and an exit status."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except RulesetError as error:
        complain(error.diagnostics)
        ctx.exit(1)
    except BrokenPipeError:
        _die_of(getattr(signal, "SIGPIPE", signal.SIGTERM))
    except KeyboardInterrupt:
        _die_of(signal.SIGINT)
    except OSError as error:
        # What could not be written would otherwise be tried again at exit.
        with contextlib.suppress(OSError):
            sys.stdout.close()
        closed = error.errno == errno.EBADF and not error.filename
        reason = "it is closed" if closed else error.strerror or error
        raise click.ClickException(f"{error.filename or 'output'}: {reason}") from None


def _die_of(number: int) -> NoReturn:
    """End in silence and by the signal itself, so that a shell can tell what happened."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="monorules")
def monorules() -> None:
    """Play, check and study board games whose every rule is YAML."""
    # The command is imported by now, and from here on may have something to save or stop at Ctrl-C.
    if signal.getsignal(signal.SIGINT) is signal.SIG_DFL:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _prepare_streams() -> None:
    """Give files and pipes UTF-8 whatever the locale, and stand in for a standard stream that is closed."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = getattr(sys, name)
        if stream is None:
            # This takes the free descriptor, which a saved game would otherwise get. Writing the output still fails.
            descriptor = os.open(os.devnull, os.O_WRONLY if name == "stderr" else os.O_RDONLY)
            setattr(sys, name, stream := os.fdopen(descriptor, "w" if number else "r"))
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if number else "utf-8-sig"
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else encoding, errors="replace")


def main() -> None:
    _prepare_streams()
    # What a command makes mostly lives to its end, so looking for garbage often, or at exit, only takes time.
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    try:
        monorules(prog_name="monorules")
    finally:
        gc.freeze()
