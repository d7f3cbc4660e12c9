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
from rulesdsl.study import figures
from rulesdsl.study.intervals import Estimate
from rulesdsl.study.tally import FINISHED, FIRST_OUT, LEAD, TURNS

DOCS = Path(__file__).resolve().parent
GAMES, SEED = 20_000, 1
MEASURES = (FINISHED, TURNS, FIRST_OUT, LEAD)
MEASURED = re.compile(r"(?<=<!-- measured -->\n).*(?=<!-- end -->)", re.DOTALL)


def compare(*words: str) -> str:
    command = [sys.executable, "-m", "rulesdsl", "compare", "official", *words, f"--games={GAMES}", f"--seed={SEED}"]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def cell(measure: str, result: dict[str, Any], differences: dict[str, Any] | None) -> str:
    scale = figures.change_scale(measure) if differences else figures.scale(measure)
    figure = Estimate(**(differences or result["measures"])[measure])
    return f"{scale.value(figure)} ({scale.interval(figure)})".replace(" points", "")


def measured(rules: list[str], data: dict[str, Any]) -> str:
    variants = dict(zip(rules, data["variants"], strict=True))
    rows = [["Rule", *map(figures.label, MEASURES)], ["---", *["---:"] * len(MEASURES)]]
    rows.append(["`official`", *(cell(measure, data["baseline"], None) for measure in MEASURES)])
    for rule, variant in sorted(variants.items(), key=lambda pair: -pair[1]["result"]["turns"]):
        rows.append([f"`{rule}`", *(cell(measure, variant["result"], variant["differences"]) for measure in MEASURES)])
    sentences = [f"- **{each['name']}**{each['summary'].removeprefix(each['name'])}" for each in variants.values()]
    method = f"Each ruleset played {GAMES:,} games with seed {SEED}."
    return "\n".join([method, "", *(f"| {' | '.join(row)} |" for row in rows), "", "## In words", "", *sentences, ""])


def take_picture() -> None:
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder) / "report.html"
        compare("free_parking_jackpot", "--report", str(report))
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 1120, "height": 800})
        page.goto(report.as_uri())
        box = page.locator(".heat .board").first.bounding_box()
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
