import runpy

from rulesdsl import places
from tests.study.toys import as_json
from tests.support import ROOT


def test_the_page_has_a_row_for_every_shipped_house_rule():
    page = (ROOT / "docs" / "effects.md").read_text(encoding="utf-8")
    rules = [path.stem for path in (places.RULESETS / "house_rules").glob("*.yaml")]
    assert rules and [rule for rule in rules if f"| `{rule}` |" not in page] == []


def test_the_script_has_a_column_for_each_lineup():
    """To 12 steps a hare takes 4 turns of its own and a snail 6, and to 24 they take 8 and 12."""
    measured = runpy.run_path(str(ROOT / "docs" / "effects.py"))["measured"]
    text = measured(
        ["far"], as_json("compare", "town.yaml", "goal=24", "--games", 50, "--engine", "python", "--jobs", 1)
    )
    assert text.startswith("- **goal=24**: among hares and snails alike, games are 2.1 times as long.")
    assert "| `official` | 7 (7 to 7) | 11 (11 to 11) |\n| `far` | +8 (+8 to +8) | +12 (+12 to +12) |" in text
