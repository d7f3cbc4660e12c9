"""The generic state machine, with the money and building properties of the classic game."""

from collections import Counter
from typing import ClassVar

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import rule, run_state_machine_as_test

from rulesdsl import Game, Move
from rulesdsl.engine.store import slots
from rulesdsl.table.game import compiled_of, session_of
from rulesdsl.testing import GameMachine, legal_moves
from tests.properties.books import DEEDS, GROUPS, HOUSE_COSTS, SQUARES, Ledger
from tests.properties.positions import late_positions

PLAYERS = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class ClassicMachine(GameMachine):
    houses, hotels, houses_per_hotel, builds_evenly = 32, 12, 4, True
    seats = range(2, 9)
    reached: ClassVar[Counter]

    def new_game(self, draw):
        players = PLAYERS[: draw(st.sampled_from(self.seats))]
        start = draw(late_positions(players, self.houses_per_hotel)) if draw(st.integers(0, 4)) < 4 else None
        self.ledger = Ledger(players, start, self.houses_per_hotel)
        self.fields = {(field.owner, field.name): field for field in compiled_of(self.ruleset).program.fields}
        self.reached["late position" if start else "opening"] += 1
        bots = draw(st.lists(st.sampled_from(self.ruleset.bots), max_size=len(players)))
        return Game(self.ruleset, players, seed=draw(st.integers(0, 2**32)), bots=bots, start=start, log=self.ledger)

    def teardown(self):
        if hasattr(self, "ledger"):
            self.reached.update(self.ledger.told)

    def read(self, owner, name):
        field = self.fields.get((owner, name))
        return session_of(self.game).s[slots(field)] if field else []

    def play(self, move):
        self.ledger.asked = self.game.request.args if move.action == "lift_mortgage" else {}
        before = {kind: self.read("bank", kind)[0] for kind in ("houses", "hotels")}
        super().play(move)
        self.reached.update(f"no {kind} left" for kind, had in before.items() if had and not self.read("bank", kind)[0])

    @rule(data=st.data(), answer=st.sampled_from(["accept", "reject"]))
    def trade(self, data, answer):
        """Few arbitrary offers are legal, so this one is at least a deed for a deed or for cash."""
        request = self.game.request
        if request and "offer" in request.actions:
            partner = data.draw(st.sampled_from(self.game.domain("offer").values))
            args = {"partner": partner}
            for side, player in (("give", request.player), ("take", partner)):
                bare = [d for d, owner in self.ledger.owners.items() if owner == player and not self.is_built(d)]
                cash = {f"{side}_cash": self.ledger.cash[player] // 2}
                args |= {side: [data.draw(st.sampled_from(bare))]} if bare and data.draw(st.booleans()) else cash
            if self.game.refusal(offer := Move("offer", args)) is None:
                self.play(offer)
                self.play(Move(answer))

    def is_built(self, deed):
        return self.ledger.built[DEEDS[deed]["group"]] > 0

    @rule(data=st.data())
    def several_legal_moves(self, data):
        for _ in range(4):
            if self.game.request:
                self.play(data.draw(legal_moves(self.game)))

    def check(self):
        super().check()
        self.check_money()
        self.check_holdings()
        self.check_buildings()

    def check_money(self):
        cash = dict(zip(self.game.players, self.read("player", "cash"), strict=False))
        assert sum([*cash.values(), *self.read("bank", "cash"), *self.read("game", "cash")]) == 0, "money was made"
        assert min(cash.values()) >= 0, "cash is negative"
        assert cash == self.ledger.cash, "cash differs from the ledger"

    def check_holdings(self):
        names = [*self.game.players, None]
        owners = {id: names[owner] for id, owner in zip(SQUARES, self.read("square", "owner"), strict=True)}
        assert owners == dict.fromkeys(SQUARES) | self.ledger.owners, "deeds differ from the ledger"
        held = Counter(names[holder] for holder in self.read("card", "holder") if holder >= 0)
        assert held == +self.ledger.pardons, "kept cards differ from the ledger"

    def check_buildings(self):
        houses, hotels = (dict(zip(SQUARES, self.read("square", kind), strict=True)) for kind in ("houses", "hotels"))
        assert sum(houses.values()) + self.read("bank", "houses")[0] == self.houses, "the houses do not add up"
        assert sum(hotels.values()) + self.read("bank", "hotels")[0] == self.hotels, "the hotels do not add up"
        for id in DEEDS:
            assert hotels[id] <= 1 and houses[id] <= self.houses_per_hotel * (1 - hotels[id]), "a street is overbuilt"
        for group in HOUSE_COSTS:
            levels = [houses[id] + hotels[id] * (self.houses_per_hotel + 1) for id in GROUPS[group]]
            assert max(levels) - min(levels) <= 1 or not self.builds_evenly, "building is uneven"
            assert sum(levels) == self.ledger.built[group], "buildings differ from the ledger"
            assert not any(levels) or len({self.ledger.owners.get(id) for id in GROUPS[group]}) == 1, "a group is split"


def explore(base=ClassicMachine, *, games, steps=20, shrink=True, **attributes):
    """Run the machine, and count what it came to."""
    machine = type(base.__name__, (base,), {"reached": Counter(), **attributes})
    phases = [Phase.generate, *[Phase.shrink] * shrink]
    effort = settings(max_examples=games, stateful_step_count=steps, phases=phases, report_multiple_bugs=False)
    run_state_machine_as_test(machine, settings=effort)
    return machine.reached
