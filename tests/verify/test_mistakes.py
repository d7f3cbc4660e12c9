"""Each ruleset under mistakes/ loads, and goes wrong in play at the line that its comment marks."""

import json
import re
from pathlib import Path

import pytest

from tests.support import invoke

MISTAKES = sorted((Path(__file__).parent / "mistakes").glob("*.yaml"))
NEED_START = {"only_in_a_late_round"}


@pytest.mark.parametrize("path", MISTAKES, ids=lambda path: path.stem)
def test_it_is_found_at_its_line_with_a_short_scenario_that_fails(path, tmp_path):
    text = path.read_text(encoding="utf-8")
    lines = text.splitlines()
    marked = [(n, code[1]) for n, line in enumerate(lines, 1) if (code := re.search(r"# error: (\S+)", line))]
    result = invoke("validate", path, "--format", "json", *lines[0].split()[1:])
    errors = [each for each in json.loads(result.stdout)["diagnostics"] if each["severity"] == "error"]
    assert [(each["file"], each["line"], each["code"]) for each in errors] == [(str(path), *each) for each in marked]
    assert result.exit_code == 1

    scenario = errors[0]["scenario"]
    assert len(scenario.splitlines()) <= 13, scenario
    assert ("start:" in scenario) == (path.stem in NEED_START), scenario
    (tmp_path / "pasted.yaml").write_text(f"{text}{scenario}\n", encoding="utf-8")
    tested = invoke("test", tmp_path / "pasted.yaml")
    assert tested.exit_code == 1
    assert f"error[{marked[0][1]}]" in tested.stdout
    assert f"--> {tmp_path / 'pasted.yaml'}:{marked[0][0]}:" in tested.stdout
