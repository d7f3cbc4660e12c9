"""Which file a name means, and files that are given as text."""

from pathlib import Path

import pytest

from rulesdsl import loading
from rulesdsl.diagnostics import RulesetError
from rulesdsl.loading import Recipe
from rulesdsl.source.find import find, shipped
from tests.check.helpers import file_errors, param
from tests.support import invoke

GAME = "snakes_and_ladders"
PLAYED = ("--games", 2, "--engine", "python")


@pytest.mark.parametrize("ending", ["", ".json", ".yaml"])
def test_results_saves_and_empty_files_hide_no_ruleset(put, ending):
    assert invoke("play", GAME, "--max-turns", 2, "--save", "game.json").exit_code == 0
    save, results = Path("game.json").read_text("utf-8"), invoke("simulate", GAME, *PLAYED, "--format", "json").stdout
    for content in (
        "",
        "\n",
        save,
        save[: len(save) // 2],
        results,
        invoke("simulate", GAME, *PLAYED).stdout,
        "a,b\n1,2",
    ):
        put(GAME + ending, content)
        loaded = loading.load(Recipe(GAME))
        assert (loaded.merged.main.path, loaded.compiled.warnings) == (shipped()[GAME], ())


def test_output_does_not_hide_a_users_ruleset_either(put):
    put("mine.json", '{"params": {"a": 1}}')
    put("mine", "")
    assert find("mine", Path(), typed=True) == Path("mine.json")


@pytest.mark.parametrize(
    "content",
    [
        b"extend: official",
        b"name: x\nparams: {a: [",
        b'{"rules": {',
        "name: 東京\n".encode("cp932"),
        "name: x".encode("utf-16"),
    ],
)
def test_a_ruleset_with_mistakes_is_not_passed_over(put, content):
    Path("uk.yaml").write_bytes(content)
    assert find("uk", Path()) == Path("uk.yaml")


def test_a_ruleset_that_hides_a_shipped_one_is_told_of_once(put):
    put("rising_bail.yaml", f"extends: {GAME}")
    put("other.yaml", "extends: rising_bail")
    assert invoke("diff", "rising_bail", "other").stderr.count("hides-shipped") == 1
    assert invoke("show", "rising_bail.yaml").stderr == ""


def test_an_unchanged_copy_hides_nothing(put):
    put(f"{GAME}.yaml", shipped()[GAME].read_text("utf-8"))
    assert loading.load(Recipe(GAME)).compiled.warnings == ()


def test_a_save_or_results_named_as_a_ruleset(put):
    invoke("play", GAME, "--max-turns", 2, "--save", "game.json")
    put("results.json", invoke("simulate", GAME, *PLAYED, "--format", "json").stdout)
    [[save], [results]] = file_errors("game.json"), file_errors("results.json")
    assert ("`monorules resume`" in save.hint, "results" in results.message) == (True, True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("board.csv", "id;name;price\ngo;Go;0\n"),
        ("board.CSV", "Street\nHigh Street\n"),
        ("board.yaml", "Our town;;;\r\nname;price;;\r\n"),
        ("board.txt", "name\tprice\nJail: visiting\t0\n"),
        ("board.yaml", '"name","price"\n"Go",0\n'),
    ],
)
def test_a_spreadsheet_is_called_one(put, name, content):
    put(name, content)
    [error] = file_errors(name)
    assert (error.line, error.message) == (1, "this is a spreadsheet's table, not a ruleset")


@pytest.mark.parametrize("content", ["", "# To do.\n"])
def test_an_empty_translation_or_part_gets_advice_of_its_own(put, content):
    put("game.yaml", "name: Game")
    put("locales/ja/game.yaml", content)
    [translation] = loading.check_translations(loading.load(Recipe("game")))
    put("game.yaml", "parts: more")
    put("more.yaml", content)
    [part] = file_errors("game")
    assert (translation.code, "translated texts" in translation.hint) == ("empty-file", True)
    assert (part.code, "`parts`" in part.hint) == ("empty-file", True)


def test_any_file_of_a_stack_may_be_given_as_text(put):
    put("base.yaml", "params: {a: 1}")
    put("top.yaml", "extends: base\nparts: more\nparams: {total: a + b}")
    texts = (("./base.yaml", "params: {a: 20}"), ("more.yaml", "params: {b: 3}"), ("locales/fr/top.yaml", "name: Haut"))
    loaded = loading.load(Recipe("top", texts=texts), lang="fr")
    assert (param(loaded, "total"), loaded.compiled.program.name) == (23, "Haut")


def test_a_ruleset_with_errors_is_still_analysed(put):
    text = "params: {a: 1, b: a + nope}"
    context = loading.analyse(Recipe("new.yaml", texts=(("new.yaml", text),)))
    assert [each.span.text for each in context.report.diagnostics if each.severity == "error"] == ["nope"]
    assert context.bindings.at(context.merged.main.source, text.index("a +")).definition.span.start == text.index(
        "a: 1"
    )
    with pytest.raises(RulesetError, match="not-found"):
        loading.analyse(Recipe("missing"))
