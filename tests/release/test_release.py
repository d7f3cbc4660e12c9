"""What worked with release 1.0.0 still does. `record.py` says where the expected values come from."""

import json
import shutil

import pytest

from rulesdsl.loading import Recipe, load
from rulesdsl.verify.suite import run_suite
from tests.release import observe

RECORDED = json.loads((observe.HERE / "recorded.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def missing(recorded, found):
    return sorted(set(recorded) - set(found))


def test_commands_and_flags():
    assert missing(RECORDED["flags"], observe.flags()) == []


@pytest.mark.parametrize("name", observe.JSON_COMMANDS)
def test_json_keys(name):
    assert missing(RECORDED["json_keys"][name], observe.json_keys(observe.JSON_COMMANDS[name])) == []


def test_python_names():
    assert missing(RECORDED["python_names"], observe.python_names()) == []


def paths(node, path=""):
    for key, entry in getattr(node, "entries", {}).items():
        here = f"{path}{key.partition('(')[0]}"
        yield here
        yield from paths(entry.value, f"{here}.")


@pytest.mark.parametrize("ruleset", RECORDED["entries"])
def test_names_that_layers_refer_to(ruleset):
    # Under a layer, so that a name which has become private to its file counts as lost.
    merged = load(Recipe("mine.yaml", text=f"extends: {ruleset}")).merged
    private = {name for layer in merged.layers for name in getattr(layer, "private", ())}
    public = [path for path in paths(merged.tree) if path.rpartition(".")[2] not in private]
    assert missing(RECORDED["entries"][ruleset], public) == []


@pytest.mark.parametrize("save", observe.SAVES, ids=lambda path: path.stem)
def test_saved_games_replay_and_go_on(save):
    copy = shutil.copy(save, ".")
    assert observe.replayed(copy) == RECORDED["replayed"][save.stem]
    answers, story = RECORDED["resumed"][save.stem]
    assert observe.resumed(copy, answers) == story


@pytest.mark.parametrize("path", observe.RULESETS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_users_own_file_passes_its_scenarios_and_plays_the_same_game(path):
    suite = run_suite([load(Recipe(str(path)))])
    assert not suite.failed, "\n".join(suite.lines(coverage=False))
    assert observe.short_game(path) == RECORDED["short_games"][f"{path.parent.name}/{path.stem}"]


def test_3000_games_of_official_end_as_they_did():
    found, recorded = observe.many_games(), RECORDED["many_games"]
    found["metrics"] = {name: found["metrics"].get(name) for name in recorded["metrics"]}
    assert found == recorded


def test_a_users_own_translation_means_what_it_did():
    compiled = load(Recipe(str(observe.HERE / "games" / "official.yaml")), lang="ja").compiled
    trades = next(metric for metric in compiled.program.metrics if metric.name == "trades")
    assert (compiled.program.name, trades.about) == ("公式ルール", "成立した交渉の数です。")
