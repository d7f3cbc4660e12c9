"""A file means the same however it was saved, or else the message names the cause and the line."""

import json
import unicodedata

import pytest
import yaml

from rulesdsl import loading
from rulesdsl.source import yaml_loader
from tests.check.helpers import errors, file_errors, only_error, param
from tests.support import invoke, load_text

CLEAN = """\
name: Café 🎲
params:
  café: 12
  給料: café * 2
  open: true
board:
  駅: {name: 東京駅}
"""
DATA = {
    "name": "Café 🎲",
    "params": {"café": 12, "給料": "café * 2", "open": True},
    "board": {"駅": {"name": "東京駅"}},
}
SAVED = {
    "clean": CLEAN.encode(),
    "mark": CLEAN.encode("utf-8-sig"),
    "two marks": ("\ufeff" + CLEAN).encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "utf-16 big unmarked": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "document markers": f"%YAML 1.1\n---\n{CLEAN}...\n".encode(),
    "empty second document": f"{CLEAN}---\n".encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "trailing spaces": CLEAN.replace("\n", "  \n").encode(),
    "trailing tabs": CLEAN.replace("\n", "\t\n").encode(),
    "tabs on empty lines": CLEAN.replace("\n", "\n\t\n\t# note\n").encode(),
    "True": CLEAN.replace("true", "True").encode(),
    "Yes": CLEAN.replace("true", "Yes").encode(),
    "quoted": CLEAN.replace("12", '"12"').replace("true", "'TRUE'").encode(),
    "leading zero": CLEAN.replace("12", "012").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "full width": CLEAN.replace("12", "１２").replace(" * 2", "　＊　２").encode(),
    "no-break spaces": CLEAN.replace(" * ", "\u00a0*\u00a0").encode(),
    "json": json.dumps(DATA, ensure_ascii=False).encode(),
    "json escaped": json.dumps(DATA, separators=(",", ":")).encode(),
    "json with tabs": json.dumps(DATA, indent="\t").encode(),
    "json decomposed": json.dumps(
        json.loads(unicodedata.normalize("NFD", json.dumps(DATA, ensure_ascii=False)))
    ).encode(),
    "dumped": yaml.safe_dump(DATA).encode(),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_the_same_ruleset_however_it_is_saved(content, tmp_path):
    (tmp_path / "rules.yml").write_bytes(content)
    loaded = loading.load(loading.Recipe(str(tmp_path / "rules.yml")))
    program = loaded.compiled.program
    assert [param(loaded, name) for name in ("café", "給料", "open")] == [12, 24, 1]
    assert (program.name, program.rows["square"].ids, loaded.compiled.warnings) == ("Café 🎲", ("駅",), ())
    assert "東京駅" in program.texts


@pytest.mark.parametrize(
    ("words", "encoding", "title"),
    [
        ("東京", "cp932", "Shift_JIS"),
        ("駅", "cp932", "Shift_JIS"),
        ("ハウスルール", "cp932", "Shift_JIS"),
        ("わが家のルール", "euc_jp", "EUC-JP"),
        ("Café", "cp1252", "Windows-1252"),
        ("Champs-Élysées", "cp1252", "Windows-1252"),
        ("Ann’s rules", "cp1252", "Windows-1252"),
        ("“Go” for £5", "cp1252", "Windows-1252"),
        ("Größe", "cp1252", "Windows-1252"),
    ],
)
def test_an_old_encoding_is_named_at_its_line(words, encoding, title, tmp_path):
    (tmp_path / "rules.yaml").write_bytes(f"format: 1\r\nname: {words}\r\n".encode(encoding))
    [error] = file_errors(tmp_path / "rules.yaml")
    assert (error.code, error.line) == ("encoding", 2)
    assert title in error.message
    assert f"name: {words}" in str(error)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty-file"),
        (b"\xef\xbb\xbf\r\n", "empty-file"),
        (b"---\n", "empty-file"),
        (b"{\\rtf1\\ansi extends: official}", "encoding"),
        (b"PK\x03\x04", "encoding"),
        ("name: x".encode("utf-16")[:-1], "encoding"),
        (b"name: x\x00y and so on, and so on, and so on", "control-character"),
        (b"Just some words.", "wrong-shape"),
        (b'{"name": "\\ud83d"}', "control-character"),
    ],
)
def test_a_file_that_is_no_ruleset(content, code, tmp_path):
    (tmp_path / "rules.yaml").write_bytes(content)
    assert [error.code for error in file_errors(tmp_path / "rules.yaml")] == [code]


def test_a_folder(tmp_path):
    [error] = file_errors(tmp_path)
    assert error.code == "unreadable"
    assert "folder" in error.message


def test_a_backslash_in_json_is_not_taken_for_an_escape():
    assert load_text(json.dumps({"name": "\\ud83d"})).compiled.program.name == "\\ud83d"


def test_yaml_gives_no_types_of_its_own():
    loaded = load_text("name: no\nboard: [no, on, off]\nparams: {ten: 010}")
    assert (loaded.compiled.program.name, param(loaded, "ten")) == ("no", 10)
    assert loaded.compiled.program.rows["square"].ids == ("no", "on", "off")


def test_carets_line_up_under_wide_characters():
    shown, carets = str(only_error("params:\n  給料: 1 + 税金")).splitlines()[2:4]
    assert shown == "2 |   給料: 1 + 税金"
    assert carets == "  | " + " " * (2 + 4 + len(": 1 + ")) + "^^^^"


@pytest.mark.parametrize(
    "text", ["name: \x1b[2J", 'name: "\\e[2J"', "# \x9b2J", "name: a\u202eb", '"\\x07": 1', "\x07: ["]
)
def test_control_characters_never_reach_the_terminal(text, tmp_path):
    (tmp_path / "\x1brules.yaml").write_text(text, encoding="utf-8")
    result = invoke("play", tmp_path / "\x1brules.yaml", color=True)
    assert result.exit_code == 1
    assert "control-character" in result.output
    assert not set(result.output) & set("\x1b\x9b\x07\u202e")


def test_traps_are_named_without_the_c_parser_too(monkeypatch):
    monkeypatch.setattr(yaml_loader, "LOADER", yaml_loader.PythonLoader)
    text = "name: a: b\nevents:\n  setup: {current} starts.\nparams:\n  x: ! true\n  y: z\n"
    assert [error.code for error in errors(text)] == ["yaml-colon", "yaml-brace", "yaml-tag", "unknown-name"]


@pytest.mark.parametrize("loader", [yaml_loader.LOADER, yaml_loader.PythonLoader])
def test_both_parsers_take_tabs_and_question_marks(monkeypatch, loader):
    monkeypatch.setattr(yaml_loader, "LOADER", loader)
    text = "name:\tWho?\t# a note\nabout: >\t\n  Tabs.\n"
    text += "board: {one:\t{name: Any business?},\ttwo: {}}\nparams:\n  a: 1\t+ 2"
    loaded = load_text(text)
    program = loaded.compiled.program
    assert (program.name, program.about, program.rows["square"].ids) == ("Who?", "Tabs.", ("one", "two"))
    assert ("Any business?" in program.texts, param(loaded, "a")) == (True, 3)
    assert [(each.code, each.line) for each in errors("params:\n a: 1\n\tb: 2")] == [("indentation", 3)]
