"""What tests of several stages share."""

import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from rulesdsl import loading
from rulesdsl.cli import monorules

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "rulesdsl"]


def load_text(text, *layers, **params):
    settings = tuple((name, str(value)) for name, value in params.items())
    return loading.load(loading.Recipe("rules.yaml", layers, settings, text))


def invoke(*args, **options):
    """Run a command in this process. A traceback fails the test."""
    return CliRunner().invoke(monorules, [str(arg) for arg in args], catch_exceptions=False, **options)


def environment(**more):
    return {**os.environ, "PYTHONPATH": str(ROOT), **more}


def run(*args, env=None, **options):
    """Run a command in a process of its own."""
    words = [*COMMAND, *map(str, args)]
    return subprocess.run(words, capture_output=True, text=True, timeout=120, env=environment(**env or {}), **options)
