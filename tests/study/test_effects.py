import runpy

from rulesdsl import places
from tests.study.toys import as_json
from tests.support import ROOT


def test_the_page_has_a_row_for_every_shipped_house_rule():
    page = (ROOT / "docs" / "effects.md").read_text(encoding="utf-8")
    rules = [path.stem for path in (places.RULESETS / "house_rules").glob("*.yaml")]
    assert rules and [rule for rule in rules if f"| `{rule}` |" not in page] == []


def test_the_script_tabulates_differences(folder):
    for name, turn in [("four", 4), ("nine", 9)]:
        (folder / f"{name}.yaml").write_text(
            f"rules: {{end: {{on: turn, when: turn_number == {turn}, do: win player}}}}"
        )
    measured = runpy.run_path(str(ROOT / "docs" / "effects.py"))["measured"]
    text = measured(["nine"], as_json("compare", "four.yaml", "nine.yaml", "--games", 50))
    assert "| 4 (4 to 4) |" in text and "| +5 (+5 to +5) |" in text and "times as long" in text
