"""`correct`, `undo N`, `redo`, entering a game and naming real cards, as they are typed."""

import json

import pytest

from rulesdsl import loading
from rulesdsl.engine.position import describe
from rulesdsl.table import saves
from tests.support import invoke
from tests.terminal.drivers import after, two_people, typing

ORANGES = "correct orange owner bob"


def saved(path):
    """The position of a saved game, by name."""
    save = saves.read(path)
    session = saves.restore(loading.load(save.setup.stack).compiled, save)
    return describe(session.naming, session.s), session


def played(folder, lines, *more):
    output = two_people(folder, lines, "--save", folder / "game.json", *more)
    return output, saved(folder / "game.json")[0]


def test_a_correction_is_shown_asked_told_saved_and_replayed(tmp_path):
    output, position = played(tmp_path, ["1 2", "correct bob cash 1,200; boardwalk owner ann", "yes"])
    lines = ["Bob, Cash: $1,500 → $1,200", "Boardwalk, Owner: nobody → Ann"]
    assert all(line in after(output, "correct bob cash 1,200; boardwalk owner ann") for line in lines)
    told = f"Correction: {'; '.join(lines)}"
    assert told in output and told in typing("replay", tmp_path / "game.json")
    assert position["state"]["player"]["Bob"]["cash"] == 1200
    assert position["state"]["square"]["boardwalk"] == {"owner": "Ann"}
    assert json.loads((tmp_path / "game.json").read_text())["format"] == 2


@pytest.mark.parametrize("answers", [[""], ["no"], ["back"], ["yes", "undo"]])
def test_one_that_is_not_wanted_changes_nothing(tmp_path, answers):
    _, position = played(tmp_path, ["correct ann cash +50", *answers])
    assert position["state"]["player"]["Ann"]["cash"] == 1500


def test_a_game_without_corrections_is_saved_as_format_1(tmp_path):
    played(tmp_path, ["1 2"])
    assert json.loads((tmp_path / "game.json").read_text())["format"] == 1


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("correct baltic houses 2", "No street is more than one building ahead"),
        ("correct boardwalk houses 1", "Boardwalk: Buildings stand only on a whole group"),
        ("correct ann cash -1501", "nobody can hold less than nothing"),
        ("correct baltic mediterranean houses 17", "the bank does not have so many"),
        ("correct ann at none", "cannot be left empty"),
        ("correct ann cash 1500", "how it is already"),
        ("correct ann cash lots", "`lots` is not a whole number"),
        ("correct ann cash 99999999999999999999", "not a whole number"),
        ("correct ann price 3", "These can: Cash"),
        ("correct zed cash 3", "`zed` is no player"),
        ("correct baltic owner zed", "`zed` is not one of Ann / Bob"),
        ("correct ann cash 3 bob cash 4", "Put ; between"),
        ("correct order ann ann", "Name each player once"),
        ("correct from nowhere.txt", "nowhere.txt"),
    ],
)
def test_a_correction_that_cannot_be_is_refused_with_the_reason(tmp_path, typed, told):
    output, position = played(tmp_path, [typed])
    assert told in after(output, typed)
    assert position["state"]["square"]["baltic"] == {"owner": "Ann"}


def test_a_groups_houses_go_in_together_and_come_from_the_bank(tmp_path):
    played(tmp_path, [f"{ORANGES}; orange houses 3; new york houses 4", "yes"])
    position, session = saved(tmp_path / "game.json")
    assert [position["state"]["square"][id]["houses"] for id in ("st_james", "tennessee", "new_york")] == [3, 3, 4]
    bank = next(field for field in session.naming.program.fields if (field.owner, field.name) == ("bank", "houses"))
    assert session.s[bank.start] == 32 - 10


def test_step_by_step_a_change_that_breaks_a_rule_can_be_added_to(tmp_path):
    output, position = played(tmp_path, ["correct", "baltic", "houses", "2", "add", "medi", "houses", "1", "yes"])
    assert "more than one building ahead" in output
    assert [position["state"]["square"][id]["houses"] for id in ("mediterranean", "baltic")] == [1, 2]


def test_before_the_throw_the_turn_begins_again_with_the_changes(tmp_path):
    output, position = played(tmp_path, ["correct turn bob; bob at jail; bob jailed yes", "yes"])
    assert "Bob: You are in jail" in after(output, "yes")
    assert (position["current"], position["turn_number"]) == ("Bob", 1)


def test_the_turn_can_be_given_again_between_two_turns_but_not_within_one(tmp_path):
    output, position = played(tmp_path, ["2 4", "correct turn bob", "buy", "correct turn ann", "yes", "1 2"])
    assert "only between two turns" in after(output, "correct turn bob")
    assert position["state"]["player"]["Ann"]["at"] == "connecticut"


def test_a_correction_between_two_throws_of_a_turn_keeps_its_place(tmp_path):
    _, position = played(tmp_path, ["5 5", "", "correct ann at free parking", "yes", "1 2"])
    assert position["state"]["player"]["Ann"]["at"] == "indiana"


def test_a_secret_is_corrected_without_showing_it(tmp_path):
    output, _ = played(tmp_path, ["correct bob sealed_bid 77", "yes"], "--with", "sealed_bids")
    assert "changed in secret" in output and "77" not in output.replace("sealed_bid 77", "").replace(str(tmp_path), "")


def test_in_japanese(tmp_path):
    output, position = played(tmp_path, ["訂正 Bob 現金 1200", "はい", "戻す", "やり直す"], "--lang", "ja")
    assert "訂正: Bob" in output and position["state"]["player"]["Bob"]["cash"] == 1200


# Ann buys Oriental, and then Bob buys Vermont.
TWO_TURNS = ["2 4", "buy", "", "3 5", "buy"]


@pytest.mark.parametrize(
    ("typed", "owned", "bobs_square"),
    [
        (["undo"], {"oriental"}, "vermont"),
        (["undo 2"], {"oriental"}, None),
        (["undo turn"], {"oriental"}, None),
        (["undo turn", "undo turn"], set(), None),
        (["undo 4"], set(), None),
        (["undo 6"], {"oriental", "vermont"}, "vermont"),
        (["undo 0", "undo more", "redo"], {"oriental", "vermont"}, "vermont"),
        (["undo 4", "redo"], {"oriental", "vermont"}, "vermont"),
        (["undo turn", "undo turn", "redo"], {"oriental"}, None),
        (["undo", "undo 3", "redo", "redo"], {"oriental", "vermont"}, "vermont"),
        (["undo 2", "4 5", "redo"], {"oriental"}, "connecticut"),
    ],
)
def test_undo_and_redo(tmp_path, typed, owned, bobs_square):
    _, position = played(tmp_path, TWO_TURNS + typed)
    assert {"oriental", "vermont"} & set(position["state"]["square"]) == owned
    assert position["state"]["player"]["Bob"].get("at") == bobs_square


@pytest.mark.parametrize(
    ("words", "square"),
    [("advance to go", None), ("nearest railroad", "pennsylvania_rr"), ("get out of jail free", "chance_1")],
)
def test_a_real_card_is_found_by_the_words_that_people_know(tmp_path, words, square):
    output, position = played(tmp_path, ["3 4", words], "--cards", "manual")
    assert position["state"]["player"]["Ann"].get("at") == square
    assert ("card" in position["state"]) == (square == "chance_1")
    assert all(amount in after(output, "3 4") for amount in ("$15", "$150", "$25", "$100"))


GAME = """# After dinner
turn lou
kim cash 840
lou,cash,"1,215"
orange owner kim; orange houses 2
correct lou at st charles
"""


def entered(folder, text, lines=(), encoding="utf-8"):
    (folder / "board.txt").write_text(text, encoding)
    words = ["play", "official", "--human", "Kim", "--human", "Lou", "--players", 2, "--dice", "manual"]
    words += ["--from", folder / "board.txt", "--save", folder / "game.json"]
    return invoke(*words, input="".join(f"{line}\n" for line in lines))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_game_under_way_is_entered_from_a_file(tmp_path, encoding):
    assert entered(tmp_path, GAME, ["2 3"], encoding).exit_code == 0
    position, _ = saved(tmp_path / "game.json")
    # Lou goes five squares on to St. James Place, whose rent with two houses is $200.
    assert [position["state"]["player"][name]["cash"] for name in ("Kim", "Lou")] == [840 + 200, 1215 - 200]
    assert position["seats"] == ["Kim", "Lou"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("kim cash 1\n\nlou cahs 2", "board.txt:3: `cahs`"),
        ("kim cash", "board.txt:1: Write"),
        ("", "board.txt: Write"),
        ("baltic houses 1", "board.txt: The rules do not allow"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_saved(tmp_path, text, told):
    result = entered(tmp_path, text)
    assert result.exit_code == 1 and told in result.stderr
    assert not (tmp_path / "game.json").exists()


@pytest.mark.parametrize(
    "damage",
    [
        {"field": "players"},
        {"value": -1},
        {"row": "Zed"},
        {"value": "x"},
        {"of": "bank"},
        {"of": "game", "field": "current", "value": "Bob"},
    ],
)
def test_a_damaged_correction_in_a_save_is_refused(tmp_path, damage):
    played(tmp_path, ["1 2", "correct bob cash 7", "yes"])
    data = json.loads((path := tmp_path / "game.json").read_text())
    next(each for each in data["inputs"] if "correct" in each)["correct"][0].update(damage)
    path.write_text(json.dumps(data))
    result = invoke("replay", path)
    assert result.exit_code == 1 and "damaged" in result.stderr
