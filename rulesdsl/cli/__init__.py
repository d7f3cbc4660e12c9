"""The command line. Each module here without a leading `_` is one command, imported only when it is called."""

import contextlib
import gc
import importlib
import io
import os
import signal
import sys
from pathlib import Path
from typing import Any, NoReturn

import click

from rulesdsl.cli._output import complain
from rulesdsl.diagnostics import RulesetError
from rulesdsl.loading import OBJECTS_PER_COLLECTION
from rulesdsl.version import __version__


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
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
            with contextlib.suppress(OSError):
                sys.stdout.close()
            raise click.ClickException(f"{error.filename or 'output'}: {error.strerror or error}") from None


def _die_of(number: int) -> NoReturn:
    """End in silence and by the signal itself, so that a shell can tell what happened."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="monorules")
def monorules() -> None:
    """Play, check and study board games whose every rule is YAML."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # What a command makes mostly lives to its end, so looking for garbage often, or at exit, only takes time.
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    try:
        monorules(prog_name="monorules")
    finally:
        gc.freeze()
