"""Nobody is sent what is not theirs to know.

Two games that differ only in what a seat may not know must send that seat the very same bytes.
"""

import json
import re
from contextlib import ExitStack

from tests.web.test_protocol import with_real_dice

SEEDS = 0x9E3779B97F4A7C15, 0x6A09E667F3BCC908


def listened_to(server, table, listeners, steps, routes):
    """Every byte that each listener is sent, by socket and for each route, with the table's id taken out."""
    heard = {who: server.heard.setdefault(table.credential(who), []) for who in listeners}
    for each in heard.values():
        each.clear()
    with ExitStack() as sockets:
        followers = []
        for who in listeners:
            followers.append(sockets.enter_context(table.socket(who)))
            followers[-1].until(lambda view: True)
        for step in (None, *steps):
            assert step is None or step().status == 200
            version = table.view("host")["version"]
            for who, follower in zip(listeners, followers, strict=True):
                follower.until(lambda view, version=version: view["version"] == version)
                for route in routes:
                    table.get(who, route)
    masked = re.compile(b"date: .*|" + table.id.encode())
    return {who: masked.sub(b"", b"\n".join(each)) for who, each in heard.items()}


def hidden_game(server, seed, lous_number):
    table = server.table("hidden", seed=seed)
    steps = [("Kim", 111111), ("Lou", lous_number), ("Kim", 222222)]
    moves = [lambda who=who, number=number: table.move(who, "seal", number=number) for who, number in steps]
    moves[:0] = [lambda: table.move(table.view("host")["waiting_for"], "throw")] * 2
    routes = ["", "?lang=ja", "/log", "/hint", "/hint?best=1", "/odds", "/rules", "/corrections"]
    return listened_to(server, table, ["Kim", "Lou", "watch", "host"], moves, routes)


def test_nothing_sent_depends_on_a_secret_of_another_seat(server):
    first, second = (hidden_game(server, SEEDS[0], number) for number in (654321, 123456))
    assert b"654321" in first["Lou"] and b"111111" in first["Kim"] and b'"odds"' in first["Kim"]
    assert [who for who in first if first[who] != second[who]] == ["Lou"]


def test_nothing_sent_to_an_onlooker_depends_on_the_seed_the_deck_or_a_secret_throw(server):
    first, second = (hidden_game(server, seed, 5) for seed in SEEDS)
    assert [who for who in first if first[who] != second[who]] == ["Kim", "Lou"]
    own = re.compile(rb"7\d\d000")
    for who in ("Kim", "Lou"):
        assert len(set(own.findall(first[who]))) == 1
        assert own.sub(b"", first[who]) == own.sub(b"", second[who])


def test_a_sealed_bid_and_the_seed_stay_out_of_every_byte(server):
    def game(seed, lous_bid):
        table = with_real_dice(server, layers=["sealed_bids"], seed=seed)
        moves = [("Kim", "throw", {"dice": [1, 2]}), ("Kim", "decline", {})]
        moves += [("Kim", "bid", {"amount": 437}), ("Lou", *lous_bid), ("Max", "bid", {"amount": 9})]
        steps = [lambda move=move: table.move(move[0], move[1], **move[2]) for move in moves]
        heard = listened_to(server, table, ["Kim", "Max", "watch"], steps, ["", "?lang=ja", "/log"])
        assert "$437" in json.dumps(table.view()["log"])
        return heard

    assert game(SEEDS[0], ("bid", {"amount": 391})) == game(SEEDS[1], ("drop_out", {}))


def test_a_hinted_throw_shows_no_dice_of_the_seed(server):
    assert server.table("snakes_and_ladders", seed=1).get("Kim", "/hint").data == {"action": "throw", "args": {}}
    table = server.table("snakes_and_ladders", seed=1, manual_dice=True)
    assert len({table.get("Kim", "/hint").data["args"]["dice"][0] for _ in range(40)}) > 1
