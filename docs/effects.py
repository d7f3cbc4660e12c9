"""Measures every shipped house rule, and rewrites the figures in effects.md. Run it as `python docs/effects.py`.

With `--picture` it also takes report.png again, for which it needs playwright and a Chromium on PATH.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from rulesdsl import places
from rulesdsl.study.figures import PERCENT, PLAIN, Scale
from rulesdsl.study.intervals import Estimate
from rulesdsl.study.tally import FINISHED, FIRST_OUT, LEAD, TURNS
from rulesdsl.study.words import StudyPhrases, capitalised

DOCS = Path(__file__).resolve().parent
GAMES, SEED = 20_000, 1
TURNS_CHANGE, POINTS = Scale(signed=True), Scale(100, signed=True)
# Each table's title, and how its first row and its differences are written.
TABLES = {
    TURNS: ("Mean length, in turns", PLAIN, TURNS_CHANGE),
    FINISHED: ("Games that end, in percentage points", PERCENT, POINTS),
    FIRST_OUT: ("Turn of the first bankruptcy", PLAIN, TURNS_CHANGE),
    LEAD: ("The first seat's advantage, in percentage points", POINTS, POINTS),
}
MEASURED = re.compile(r"(?<=<!-- measured -->\n).*(?=<!-- end -->)", re.DOTALL)


def compare(*words: str) -> str:
    command = [sys.executable, "-m", "rulesdsl", "compare", "official", *words, f"--games={GAMES}", f"--seed={SEED}"]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def cell(scale: Scale, figure: dict[str, Any]) -> str:
    found = Estimate(**figure)
    return "-" if found.estimate is None else f"{scale.value(found)} ({scale.interval(found, StudyPhrases('en'))})"


def table(measure: str, rules: list[str], lineups: list[dict[str, Any]]) -> list[str]:
    title, scale, change = TABLES[measure]
    rows = [["Rule", *(f"`{each['name']}`" for each in lineups)], ["---", *["---:"] * len(lineups)]]
    rows.append(["`official`", *(cell(scale, each["baseline"]["measures"][measure]) for each in lineups)])
    for place, rule in enumerate(rules):
        rows.append([f"`{rule}`", *(cell(change, each["variants"][place]["differences"][measure]) for each in lineups)])
    return [f"### {title}", "", *(f"| {' | '.join(row)} |" for row in rows), ""]


def measured(rules: list[str], data: dict[str, Any]) -> str:
    """The shipped rules mean to stop what they stop, so only the warnings of untried actions are kept."""
    sentences = []
    for each in data["verdicts"]:
        untried = [capitalised(text) for text in each["warnings"] if "no bot ever" in text]
        sentences.append(" ".join([f"- **{each['name']}**{each['summary'].removeprefix(each['name'])}", *untried]))
    tables = [line for measure in TABLES for line in table(measure, rules, data["lineups"])]
    method = f"Each ruleset played {GAMES:,} games with each line-up, with seed {SEED}."
    return "\n".join([*sentences, "", "## In figures", "", method, "", *tables])


def take_picture() -> None:
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder) / "report.html"
        compare("free_parking_jackpot", "--report", str(report))
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 1120, "height": 800})
        page.goto(report.as_uri())
        box = page.locator("main section").first.bounding_box()
        assert box
        height = box["y"] + box["height"] + 6
        page.screenshot(
            path=DOCS / "report.png", full_page=True, clip={"x": 0, "y": 0, "width": 1120, "height": height}
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", action="store_true", help="also take report.png")
    picture = parser.parse_args().picture
    rules = sorted(path.stem for path in (places.RULESETS / "house_rules").glob("*.yaml"))
    text = measured(rules, json.loads(compare(*rules, "--format", "json")))
    page = DOCS / "effects.md"
    page.write_text(MEASURED.sub(lambda _: text, page.read_text(encoding="utf-8")), encoding="utf-8")
    if picture:
        take_picture()


if __name__ == "__main__":
    main()
