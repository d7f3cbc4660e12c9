"""Nothing is lost, whatever stops."""

import json
import sys

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support import invoke
from tests.web.client import RULESETS, Served, Server

COUNT = RULESETS / "count.yaml"


def scores(view):
    return {player["name"]: int(player["standing"][0]["text"]) for player in view["players"]}


def without_log_numbers(view):
    return view | {"log": [line["text"] for line in view["log"]], "notices": None, "can_redo": None}


def test_a_killed_server_brings_everyone_back_to_the_same_question(tmp_path):
    with Server(tmp_path / "saves") as server:
        key, tables = server.key, [server.table(people=["Kim", "Lou", "Max"], seed=2) for _ in range(6)]
        for number, table in enumerate(tables):
            table.play(8 + 3 * number)
            if number % 2:
                table.post("Max", "/floor", wanted=True)
                table.play(number // 2)
            if number == 4:
                assert table.post("host", "/undo").status == 200
        lobby = Served(
            server, server.ok("POST", "/api/tables", body={"ruleset": "official", "seats": [{"name": "Kim"}, {}]})
        )
        before = [without_log_numbers(table.view(who)) for table in tables for who in table.tokens]
        server.restart()
        assert server.key == key
        assert [without_log_numbers(table.view(who)) for table in tables for who in table.tokens] == before
        assert tables[0].play(5)["version"] > before[0]["version"]
        assert lobby.view("Kim")["you"] == "Kim" and not lobby.view("Kim")["begun"]
    assert not any(token in path.read_text() for path in server.saves.glob("*.json") for token in table.tokens.values())


def test_a_game_goes_from_the_terminal_to_the_server_and_back(tmp_path):
    save = tmp_path / "game.json"
    invoke("play", COUNT, "--human", "Kim", "--human", "Lou", "--players", 2, "--save", save, input="add 5\nquit\n")
    with Server(tmp_path / "saves", save) as server:
        [listed] = server.ok("GET", "/api/tables")["tables"]
        table = Served(server, server.ok("GET", f"/api/tables/{listed['id']}/links"))
        assert table.move("Lou", "add", amount=3).status == 200
        assert json.loads(save.read_text())["inputs"][-1] == {"move": "add", "args": {"amount": 3}, "given": True}
        assert "in use" in invoke("resume", save).output
        server.kill()
        assert "Kim adds 6." in invoke("resume", save, input="add 6\nquit\n").output
        server.start()
        assert scores(table.view()) == {"Kim": 11, "Lou": 3} and table.view("Lou")["asked"]
        assert len(server.ok("GET", "/api/tables")["tables"]) == 1


def test_a_game_that_a_cap_stopped_at_the_terminal_goes_on(server):
    save = server.saves / "capped.json"
    words = "--human", "Kim", "--players", 2, "--max-turns", 2, "--save", save
    assert "Unfinished after 2 turns" in invoke("play", COUNT, *words, input="add 5\n").output
    table = Served(server, server.ok("POST", "/api/tables", body={"save": save.name}))
    assert table.settled()["waiting_for"] == "Kim" and table.move("Kim", "add", amount=1).status == 200


def test_a_signal_stops_the_server_quietly_with_people_connected(tmp_path):
    with Server(tmp_path / "saves", COUNT) as server, server.table("count").socket("Kim") as follower:
        follower.until(lambda view: view["asked"])
        server.process.terminate()
        assert (server.process.wait(60), server.errors.read_text()) == (0, "")


def test_a_closed_table_leaves_a_save_that_can_be_served_again(server):
    table = server.table("count")
    table.move("Kim", "add", amount=2)
    with table.socket("watch") as television, pytest.raises(ConnectionClosed, match="4404"):
        television.until(lambda view: True)
        server.ok("DELETE", table.path)
        television.until(lambda view: False)
    assert table.get("Kim").status == 401
    assert table.file in [each["save"] for each in server.ok("GET", "/api/saves")["saves"]]
    again = Served(server, server.ok("POST", "/api/tables", body={"save": table.file}))
    assert scores(again.view("Lou")) == {"Kim": 2, "Lou": 0}
    (server.saves / "broken.json").write_text("{")
    assert server.call("POST", "/api/tables", server.key, {"save": "broken.json"}).data["reason"] == "save"


def test_a_bot_stands_in_and_gives_the_seat_back(server):
    table = server.table("count")
    assert table.post("host", "/seats/0/stand-in", on=True).status == 200
    assert table.settled()["waiting_for"] == "Lou" and table.view()["seats"][0]["stand_in"]
    table.move("Lou", "add", amount=2)
    assert table.post("host", "/seats/0/stand-in", on=False).status == 200
    table.move("Lou", "add", amount=2)
    assert table.view("Kim")["asked"] and scores(table.view()) == {"Kim": 2, "Lou": 4}


def test_a_new_link_ends_the_old_one(server):
    table = server.table("count")
    with table.socket("Kim") as old, pytest.raises(ConnectionClosed, match="4401"):
        old.until(lambda view: view["asked"])
        token = table.post("host", "/seats/0/token").data["token"]
        old.until(lambda view: not view["asked"])
    assert table.get("Kim").status == 401 and table.view(token)["asked"]
    watch = table.post("host", "/watch").data["watch"]
    assert (table.get("watch").status, table.get(watch).status) == (401, 200)


def test_a_mistake_in_the_rules_stops_its_own_table(server):
    failing, other = server.table("count"), server.table("count")
    failing.move("Kim", "add", amount=7)
    halted = failing.view("Lou", "?lang=ja")["halted"]
    assert halted["reason"] == "rules" and "count.yaml:15" in halted["text"] and "zero" in halted["text"]
    assert failing.move("Kim", "add", amount=1).status == 409
    assert other.move("Kim", "add", amount=1).status == 200
    assert failing.post("host", "/retry").status == 200 and failing.view()["halted"]
    assert failing.post("host", "/undo").status == 200
    assert failing.view("Kim")["asked"] and failing.view()["halted"] is None


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the files of another process")
def test_a_full_disk_refuses_the_move_and_stops_no_other_table(server):
    import resource

    large, small = server.table("snakes_and_ladders", seed=1), server.table("count")
    before, file = large.view("Kim"), server.saves / large.file
    content, usual = file.read_bytes(), resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (len(content), usual[1]))
    try:
        refused = large.move("Kim", "throw")
        assert (refused.status, refused.data["reason"]) == (507, "disk") and "File too large" in refused.data["text"]
        assert large.view("Kim") == before | {"halted": refused.data} and file.read_bytes() == content
        assert small.move("Kim", "add", amount=1).status == 200
        assert large.post("host", "/retry").status == 200
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    assert large.move("Kim", "throw").status == 200
    assert large.view("Lou")["asked"] and large.view()["halted"] is None


def test_with_a_pace_each_bots_turn_is_shown_by_itself(tmp_path):
    with Server(tmp_path / "saves", COUNT, "--pace", 60) as server:
        table = server.table("count", ["Kim"], ["default", "default"])
        with table.socket("watch") as television:
            table.move("Kim", "add", amount=2)
            view = television.until(lambda view: view["turns"] > 1)
        assert (view["turns"], view["waiting_for"], scores(view)) == (2, None, {"Kim": 2, "Ann": 1, "Bob": 0})
        assert table.view()["turns"] == 2
