"""The table at a real pseudo-terminal."""

import json
import re
import signal
import termios

import pexpect
import pytest

from tests.support import COMMAND, environment
from tests.terminal.drivers import PRIMED, Terminal


@pytest.fixture
def primed(tmp_path):
    (tmp_path / "primed.yaml").write_text(PRIMED)
    people = ("--human", "Ann", "--human", "Bob", "--players", 2)
    return "play", tmp_path / "primed.yaml", *people, "--dice", "manual", "--save", tmp_path / "game.json"


def inputs(folder):
    return json.loads((folder / "game.json").read_text())["inputs"]


def test_it_asks_who_is_playing_against_whom_and_how_and_leaving_can_end_the_game(tmp_path):
    with Terminal("play", "--seed", 3, "--pace", 0, "--save", tmp_path / "game.json") as terminal:
        terminal.wait("Who is playing?").type("Kim, kim\r", "a name of their own")
        terminal.type("Kim, Mary Jo\r", "How many bots").type("9\r", "from 0 to 6.").type("1\r", "Hard (search:expert)")
        terminal.type("\r", "house rules?").type("free trade, no trading\r", "every trade").type(
            "speed\r", "Your throw."
        )
        assert all(part in terminal.text for part in ("Boardwalk", "M Mary Jo", "A Ann", "is saved"))
        assert "B Bob" not in terminal.text
        boardwalk = terminal.screen.buffer[next(n for n, line in enumerate(terminal.lines) if "Boardwalk" in line)]
        assert boardwalk[0].bg == "005faf"
        terminal.type("quit\r", "name the leader").child.send("2\r")
        assert terminal.end() == 0 and "The game is ended" in terminal.text and "monorules resume" not in terminal.text
    saved = json.loads((tmp_path / "game.json").read_text())
    assert saved["players"][2]["bot"] == "expert" and "speed_die" in str(
        [each["name"] for each in saved["ruleset"]["files"]]
    )


def test_enter_buys_and_the_space_bar_asks_for_the_floor(tmp_path):
    (tmp_path / "primed.yaml").write_text(PRIMED)
    seats = ("--human", "Kim", "--players", 3, "--dice", "manual", "--seed", 1, "--pace", 60)
    with Terminal("play", tmp_path / "primed.yaml", *seats) as terminal:
        # A key that types nothing cuts the pause after the setup short.
        terminal.until(lambda: "The bank deals" in terminal.text).child.send("\x15")
        terminal.type("2 4\r", "[Enter: Buy]").type("\r", "Kim buys Oriental", "[Enter: Done]").child.send("\r")
        terminal.until(lambda: "Space asks for the floor" in terminal.text)
        terminal.type(" ", "Kim: Any business", "Turn 2").type("quit\r", "Leave the table?").child.send("\r")
        assert terminal.end() == 0 and "monorules resume" in terminal.text


def test_enter_watches_the_bots_and_pauses_them():
    with Terminal("play", "official", "--seed", 3, "--max-turns", 40, "--pace", 60) as terminal:
        terminal.wait("Who is playing?").child.send("\r")
        terminal.until(lambda: "The bots are playing" in terminal.text)
        terminal.type("\r", "Paused.").type("deed boardwalk\r", "$400").child.send("2\r")
        assert terminal.end() == 0 and "Unfinished after 40 turns." in terminal.text


def test_completion_history_and_a_new_size(primed, tmp_path):
    with Terminal(*primed) as terminal:
        terminal.wait("Ann: Throw").type("4 6\r", "Bob: Any business").type("ann\r", "Ann: Any business")
        terminal.type("bu\t", "> build").type("\t", "mediterranean  baltic").type("b\t", "> build baltic")
        terminal.type("\r", "a1h").type("\x1b[A", "> build baltic")
        terminal.resize(140, 45)
        terminal.wait("Kentucky", "> build baltic")
        terminal.resize(80, 24)
        terminal.until(lambda: terminal.lines[-1].endswith("> build baltic") and "Kentuc " in terminal.text)
        assert inputs(tmp_path)[-1] == {"move": "build", "args": {"site": "baltic"}, "given": True}


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda child: child.send("\x03"), -signal.SIGINT),
        (lambda child: child.send("\x15\x04"), 0),
        (lambda child: child.kill(signal.SIGTERM), -signal.SIGTERM),
        (lambda child: child.kill(signal.SIGKILL), -signal.SIGKILL),
    ],
    ids=["ctrl-c", "ctrl-d", "term", "kill"],
)
def test_however_it_ends_only_the_answer_being_typed_is_lost(primed, tmp_path, stop, status):
    with Terminal(*primed) as terminal:
        terminal.wait("Ann: Throw").type("2 4\r", "for sale").type("decl\r", "auction").type("bid 77\r", "Bob: ")
        stop(terminal.type("bid 9", "> bid 9").child)
        assert terminal.end() == status and b"Traceback" not in terminal.raw
        if status != -signal.SIGKILL:
            assert terminal.raw.rindex(b"\x1b[?1049l") > terminal.raw.rindex(b"\x1b[?1049h")
            assert termios.tcgetattr(terminal.child.child_fd)[3] & termios.ECHO
    assert inputs(tmp_path)[-1]["args"] == {"amount": 77}


def test_japanese_from_the_locale_without_colour():
    with Terminal("play", "official", "--human", "花子", "--seed", 3, LANG="ja_JP.UTF-8", NO_COLOR="1") as terminal:
        terminal.wait("花子: あなたが振る番です。", "共同基金", "物品税").type("権利書　ボード\r", "レンタル料")
        assert not re.search(rb"\x1b\[[0-9;]*[34]8;5;", terminal.raw)


def test_a_save_is_replaced_only_on_a_yes(primed, tmp_path):
    (tmp_path / "game.json").write_text("precious")
    with Terminal(*primed) as terminal:
        terminal.wait("Replace it?").child.send("\r")
        assert terminal.end() == 2 and (tmp_path / "game.json").read_text() == "precious"
    with Terminal(*primed) as terminal:
        terminal.wait("Replace it?").type("y\r", "Ann: Throw")
        assert len(inputs(tmp_path)) == 2


def test_play_waits_while_it_cannot_save(primed, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    with Terminal(*primed, "--save", folder / "game.json") as terminal:
        terminal.wait("Ann: Throw")
        folder.rename(tmp_path / "pulled")
        terminal.type("2 4\r", "Could not save").type(f"save {tmp_path / 'game.json'}\r", "for sale")
    assert inputs(tmp_path)[-1]["roll"] == [2, 4]


def test_an_answer_that_breaks_the_rules_can_be_taken_back(primed, tmp_path):
    (tmp_path / "primed.yaml").write_text(PRIMED + "  bad: {on: buys, do: game.dice = 1 / player.doubles}\n")
    with Terminal(*primed) as terminal:
        terminal.wait("Ann: Throw").type("2 4\r", "for sale").type("buy\r", "The rules failed")
        terminal.type("1\r", "for sale").type("buy\r", "The rules failed").child.send("\r")
        assert terminal.end() == 1 and b"to repeat this game: monorules resume" in terminal.raw


def answer_to(question):
    """Agrees to what it has to, and otherwise presses Enter."""
    return "1" if re.search(r"1 Yes\r", question) else ""


def test_an_ordinary_turn_takes_at_most_three_key_presses_over_a_whole_game():
    words = [*COMMAND, "play", "official", "--human", "Kim", "--human", "Lou", "--seed", "5", "--plain", "--pace", "0"]
    child = pexpect.spawn(words[0], words[1:], env=environment(NO_COLOR="1"), encoding="utf-8", timeout=90)
    child.delaybeforesend = None
    transcript = ""
    while child.expect(["\n> ", pexpect.EOF]) == 0:
        answer = answer_to(child.before + "\r")
        transcript += child.before + "\n" + "⌨" * (len(answer) + 1)
        child.sendline(answer)
    transcript += child.before
    assert re.search(r"wins after \d+ turns", transcript) and "\x1b" not in transcript
    assert "Kim buys" in transcript and not re.search(r"1 Buy\r(?:(?!⌨).)*⌨\s*\w+ does not buy", transcript, re.DOTALL)
    turns = re.split(r"\nTurn \d+: ", transcript)[1:]
    # An ordinary turn has one throw, and no auction, jail, debt or offer for a person to answer.
    unusual = r"auction|in jail|You owe|offers you|mortgage\.|comes with"
    ordinary = [turn for turn in turns if len(re.findall(r" throws \d", turn)) == 1 and not re.search(unusual, turn)]
    keys = [turn.count("⌨") for turn in ordinary if "⌨" in turn]
    assert len(keys) > 50 and max(keys) <= 3, max(ordinary, key=lambda turn: turn.count("⌨"))
    print(f"{len(turns)} turns, {len(keys)} ordinary with a person in, {sum(keys) / len(keys):.2f} keys on average")
