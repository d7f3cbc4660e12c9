"""Runs the examples of the README and of each page under docs/, in order, in a folder of the page's own.

A `yaml` block whose first line is `# name.yaml` is saved under that name, and one that starts with `extends:` must
load and pass its scenarios. A `console` block's commands are run, and must print what follows them, where `...`
stands for any text. A `python` block is run as a script, with the page's earlier ones before it.
"""

import re
import shlex
import subprocess
import sys

import pytest

from rulesdsl.verify.suite import run_suite
from tests.support import ROOT, environment, invoke, load_text

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def trimmed(text):
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def check_console(block):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, *args = shlex.split(command)
        assert program == "monorules", f"a console block holds only monorules commands: {command}"
        result = invoke(*args)
        pattern = ".*".join(re.escape(part.strip("\n")) for part in trimmed(expected).split("..."))
        assert re.fullmatch(pattern, trimmed(result.output), re.DOTALL), f"$ {command}\n{result.output[-3000:]}"
        assert result.exit_code == 0 or re.search("error|failed", expected, re.IGNORECASE), command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = ""
    for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language in ("yaml", "text") and (named := re.match(r"# (\S+\.(?:yaml|txt))\n", block)):
            (tmp_path / named[1]).parent.mkdir(exist_ok=True)
            (tmp_path / named[1]).write_text(block, encoding="utf-8")
        elif language == "yaml" and block.startswith("extends:"):
            suite = run_suite([load_text(block)])
            assert not suite.failed, "\n".join(suite.lines(coverage=False))
        elif language == "console":
            check_console(block)
        elif language == "python":
            script += block
    if script:
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment())
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []
