"""The command copes with whatever its standard streams are, and with Ctrl-C at any moment."""

import os
import signal
import subprocess
import sys

import pytest

from tests.support import COMMAND, environment


def run(*args, closed=None, **options):
    close = None if closed is None else lambda: os.close(closed)
    env = environment(PYTHONIOENCODING="cp1252")
    return subprocess.run([*COMMAND, *args], capture_output=True, env=env, preexec_fn=close, timeout=60, **options)


def test_pipes_carry_utf_8_under_any_code_page(tmp_path):
    (tmp_path / "game.yaml").write_text(
        "decisions: {think: {ask: £?, default: wait}}\nrules: {asks: {on: turn, do: ask player think}}\n"
        "actions: {wait: {during: think}, leap: {name: 跳ぶ, log: 跳んだ, during: think}}\n",
        encoding="utf-8",
    )
    done = run("play", "game.yaml", "--human", "Kim", "--players", "1", input="\ufeff跳ぶ\n".encode(), cwd=tmp_path)
    assert ("£?" in done.stdout.decode(), "跳んだ" in done.stdout.decode()) == (True, True)


@pytest.mark.parametrize("args", [["--version"], ["play", "snakes_and_ladders"]])
def test_a_closed_output_is_an_error(args):
    done = run(*args, closed=1)
    assert (done.returncode, done.stderr) == (1, b"Error: output: it is closed\n")


@pytest.mark.parametrize("closed", [0, 2])
def test_the_other_streams_may_be_closed(closed):
    done = run("play", "snakes_and_ladders", "--seed", "1", closed=closed)
    assert (done.returncode, b" wins after " in done.stdout) == (0, True)


@pytest.mark.parametrize("module", ["yaml", "click", "rulesdsl.cli.play"])
def test_ctrl_c_during_the_first_imports_ends_it_in_silence(module):
    script = (
        "import os, runpy, signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "class Interrupter:\n"
        f"    def find_spec(name, *_): name == {module!r} and os.kill(os.getpid(), signal.SIGINT)\n"
        "sys.meta_path.insert(0, Interrupter)\n"
        "runpy.run_module('rulesdsl', run_name='__main__')\n"
    )
    done = subprocess.run([sys.executable, "-c", script, "play", "official"], capture_output=True, env=environment())
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")
