"""Playing through the API, as a program or the page does."""

from concurrent.futures import ThreadPoolExecutor
from copy import copy
from http.client import HTTPConnection

import pytest

from rulesdsl import loading
from rulesdsl.table import saves
from tests.web.client import Served


def correct(table, *changes):
    named = [dict(zip(("target", "field", "value"), change, strict=True)) for change in changes]
    assert (reply := table.post("host", "/corrections", changes=named)).status == 200, reply.data


def cash(view, name):
    return next(player for player in view["players"] if player["name"] == name)["standing"][0]["text"]


def owners(view):
    return {square["id"]: square["owner"] for square in view["squares"] if square["owner"]}


def with_real_dice(server, **more):
    """Kim, Lou and Max, in that order, with Kim about to throw for the first time."""
    table = server.table(people=["Kim", "Lou", "Max"], manual_dice=True, **more)
    for name, die in (("Kim", 6), ("Lou", 4), ("Max", 2)):
        assert table.move(name, "throw", dice=[die, die]).status == 200
    table.play(until=lambda view: view["turns"] == 1)
    return table


@pytest.mark.parametrize(
    ("ruleset", "more"),
    [
        ("official.yaml", {"layers": ["time_limit"], "params": {"round_limit": 12}}),
        ("snakes_and_ladders", {"manual_dice": True}),
        ("stock_street", {"params": {"target_worth": 2000}, "manual_cards": True}),
    ],
)
def test_hints_posted_as_they_are_finish_a_game(server, ruleset, more):
    table = server.table(ruleset, seed=3, **more)
    with table.socket("Kim") as pushed:
        view = table.play()
        assert view["finished"] and set(view["winners"]) <= {"Kim", "Lou"} and view["winners"]
        assert pushed.until(lambda seen: seen["finished"]) == table.view("Kim")
    save = saves.read(server.saves / table.file)
    game = saves.restore(loading.load(save.setup.stack).compiled, save)
    assert game.machine.over and game.turns == view["turns"]


def test_a_refused_move_changes_nothing(server):
    table = server.table("count")
    before = table.view("Kim")
    move = {"version": before["version"], "action": "add", "args": {"amount": 2}}
    refused = table.post("Kim", "/moves", **move | {"args": {"amount": 4}})
    assert (refused.status, refused.data) == (422, {"reason": "lucky", "text": "Four is unlucky."})
    assert table.post("Kim", "/moves", **move | {"args": {"amount": 10}}).data["reason"] == "amount"
    assert table.post("Kim", "/moves", **move | {"version": before["version"] + 1}).status == 409
    assert table.post("Lou", "/moves", **move).status == table.get("Lou", "/hint").status == 409
    odd = [{"version": True}, {"version": None}, {"action": 3}, {"action": "fly"}, {"args": []}, {"moves": [1]}]
    odd += [{"args": {"amount": each}} for each in ("x", 1.5, {}, [[1]], [1], 10**30, None, True)]
    for change in [*odd, {"args": {"more": 1}}]:
        assert table.post("Kim", "/moves", **move | change).status == 422, change
    for text in (b"{", b"[]", b"\xff", b"[" * 30_000, b'{"action": "\\ud800"}', b'{"version": NaN}', b"9" * 9000):
        assert server.call("POST", f"{table.path}/moves", table.tokens["Kim"], text).status in (400, 422), text[:20]
    assert table.view("Kim") == before


def test_a_double_tap_counts_once(server):
    table = server.table("official", seed=1)
    view = table.play(until=lambda view: view["turns"] > 1)
    move = {"version": view["version"], **table.get(view["you"], "/hint").data}

    def tap(_):
        own = copy(server)
        own.connection = HTTPConnection("127.0.0.1", server.port)
        return own.call("POST", f"{table.path}/moves", table.tokens[view["you"]], move).status

    with ThreadPoolExecutor(4) as fingers:
        assert sorted(fingers.map(tap, range(4))) == [200, 409, 409, 409]


def test_each_person_reads_their_own_language(server):
    table = server.table("count")
    with table.socket("Lou", "ja") as japanese:
        table.move("Kim", "add", amount=2)
        assert "Kimは2を足しました。" in [line["text"] for line in japanese.until(lambda view: view["asked"])["log"]]
        assert "Kim adds 2." in [line["text"] for line in table.view("Lou")["log"]]
        refused = table.post("Lou", "/moves?lang=ja", version=table.view()["version"], action="add", args={"amount": 4})
        assert refused.data == {"reason": "lucky", "text": "4は不吉です。"}
        table.post("host", "/undo")
        view = japanese.until(lambda view: view["notices"])
        assert view["title"] == "数えよう" and view["notices"][0]["text"] == "ホストが手を取り消しました。"
        assert [line["text"] for line in view["log"]] == ["ターン 1: Kim"]


def test_a_second_language_keeps_step_with_a_whole_game(server):
    def facts(view):
        lines = [{key: line.get(key) for key in ("event", "action", "player", "dice")} for line in view["log"]]
        question = view["question"] or {}
        return (
            view["version"],
            owners(view),
            cash(view, "Kim"),
            lines,
            question.get("decision"),
            question.get("default"),
        )

    table = server.table(bots=["trader"], seed=5)
    for step in range(22):
        who = table.play(2)["you"]
        if step % 7 == 6:
            assert table.post("host", "/undo").status == 200
        if step % 5 == 4:
            table.post("Lou", "/floor", wanted=True)
        assert facts(table.view(who, "?lang=ja")) == facts(table.view(who))


def test_the_board_the_dice_and_the_card_are_shown_to_all(server):
    table = with_real_dice(server, manual_cards=True)
    table.move("Kim", "throw", dice=[3, 4])
    table.move("Kim", "draw", card="general_repairs")
    view = table.view()
    assert [line["dice"] for line in view["log"] if "dice" in line] == [[6, 6], [4, 4], [2, 2], [3, 4]]
    assert [(line["card"]["id"], line["card"]["deck"]) for line in view["log"] if "card" in line] == [
        ("general_repairs", "Chance")
    ]
    assert view["board"]["ring"] and view["board"]["rows"][-1] == list(range(10, -1, -1))
    assert [1, 38] in server.table("snakes_and_ladders").view()["board"]["links"]
    assert server.table("count").view()["board"]["rows"] == []


def test_standing_maximums_bid_for_people(server):
    table = with_real_dice(server)
    table.move("Kim", "throw", dice=[1, 2])
    table.move("Kim", "decline")
    most = {"Kim": 20, "Lou": 12, "Max": 5}
    while (view := table.view(table.settled()["waiting_for"]))["question"].get("decision") == "bidding":
        if limit := most.pop(who := view["you"], None):
            assert table.post(who, "/standing", version=view["version"], action="bid", most=limit).status == 200
            assert table.view()["standing"] is None
        else:
            table.move(who, "drop_out")
    assert owners(view) == {"baltic": "Kim"}
    assert cash(view, "Kim") in ("$1,488", "$1,487")
    assert table.view("Kim")["standing"] is None


def test_business_is_done_out_of_turn_and_a_trade_is_sent_back(server):
    table = with_real_dice(server)
    correct(table, ("baltic", "owner", "Max"), ("mediterranean", "owner", "Lou"))
    table.move("Kim", "throw", dice=[4, 6])
    mortgage = {"version": table.view()["version"], "action": "mortgage", "args": {"deed": "baltic"}}
    assert table.post("Max", "/moves", **mortgage).status == 409
    assert "mortgage" in [action["action"] for action in table.get("Max", "/floor").data["actions"]]
    assert table.post("Max", "/moves", **mortgage, out_of_turn=True).status == table.post("host", "/undo").status == 200
    assert table.post("Max", "/floor", wanted=True).status == 200
    table.play(until=lambda view: view["you"] == "Max" and view["question"].get("window"))
    assert [row["id"] for row in table.post("Max", "/choices", action="mortgage").data["rows"]] == ["baltic"]
    offer = {"partner": "Lou", "take": ["mediterranean"], "give_cash": 100}
    preview = table.post("Max", "/preview", action="offer", args=offer).data
    assert preview["refusal"] is None and "Max completes" in preview["notes"][0]
    assert table.move("Max", "offer", **offer).status == 200
    counter = table.view("Lou")["question"]["counter"]
    assert table.move("Lou", "counter", **counter["args"] | {"take_cash": 150}).status == 200
    assert table.move("Max", "accept").status == table.move("Lou", "done").status == 200
    plan = table.post("Max", "/plan", action="build", rows=["baltic", "mediterranean"], times=2).data
    assert table.post("Max", "/moves", version=table.view()["version"], moves=plan["moves"]).status == 200
    assert (cash(table.view(), "Max"), cash(table.view(), "Lou")) == ("$1,250", "$1,650")


def test_the_host_corrects_undoes_and_ends_in_sight_of_all(server):
    table = with_real_dice(server)
    change = [{"target": "Lou", "field": "cash", "value": 1900}]
    assert "1,900" in table.post("host", "/corrections", changes=change, preview=True).data["lines"][0]
    assert cash(table.view(), "Lou") == "$1,500"
    assert (
        table.post("host", "/corrections", changes=[{"target": "baltic", "field": "houses", "value": 2}]).status == 422
    )
    assert table.post("host", "/corrections", changes=[{"target": [], "field": {}}]).status == 422
    version = table.post("host", "/corrections", changes=change).data["version"]
    assert [table.post("host", "/undo", version=version).status for _ in range(2)] == [200, 409]
    assert cash(table.view(), "Lou") == "$1,500"
    assert table.post("host", "/redo").status == table.post("host", "/end").status == 200
    view = table.view("Max")
    assert [notice["kind"] for notice in view["notices"]] == ["correction", "undo", "redo", "end"]
    assert view["stopped"] and view["leaders"] == ["Lou"]
    assert table.move("Kim", "throw", dice=[1, 2]).status == 409


def test_the_host_switches_hints_off_and_the_rule_book_stays(server):
    table = server.table("count")
    assert table.post("host", "/settings", hints=False).status == 200
    assert table.get("Kim", "/hint").status == table.get("watch", "/odds").status == 403
    assert "The first to 30 wins" in str(table.get("watch", "/rules").data["chapters"])


def test_a_slow_table_does_not_hold_up_another(server):
    slow = Served(server, server.ok("POST", "/api/tables", body={"ruleset": "slow", "seats": [{"bot": "default"}] * 2}))
    try:
        assert server.table("count", params={"goal": 3}).play()["winners"] == ["Kim"]
        assert not slow.view()["stopped"]
    finally:
        server.ok("DELETE", slow.path)
