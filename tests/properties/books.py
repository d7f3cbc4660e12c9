"""The tests' own arithmetic for the classic game. It knows the printed prices, and takes the rest from the log."""

from collections import Counter, defaultdict

import yaml

from tests.support import ROOT

_OFFICIAL = yaml.safe_load((ROOT / "rulesets" / "official.yaml").read_text(encoding="utf-8"))
DEEDS = {id: square for id, square in _OFFICIAL["board"].items() if "price" in square}
GROUPS = {deed["group"]: [id for id in DEEDS if DEEDS[id]["group"] == deed["group"]] for deed in DEEDS.values()}
HOUSE_COSTS = {
    "brown": 50, "light_blue": 50, "pink": 100, "orange": 100, "red": 150, "yellow": 150,
    "green": 200, "dark_blue": 200,
}  # fmt: skip
PARDONS = ("chance_pardon", "chest_pardon")
SQUARES = list(_OFFICIAL["board"])


def loan(deed):
    return DEEDS[deed]["price"] // 2


class Ledger:
    """Each player's cash, deeds, buildings and pardons as the log tells them. It never looks at the game."""

    def __init__(self, players, position=None, houses_per_hotel=4):
        state = position["state"] if position else {}
        self.players = list(players)
        self.cash = {p: state["player"][p]["cash"] if position else 1500 for p in players}
        self.owners = {id: square.get("owner") for id, square in state.get("square", {}).items()}
        self.pardons = Counter(card["holder"] for card in state.get("card", {}).values())
        # For each group, how many buildings have been paid for. A hotel is one more than its houses.
        self.built = Counter()
        for id, square in state.get("square", {}).items():
            self.built[DEEDS[id]["group"]] += square.get("houses", 0) + square.get("hotels", 0) * (houses_per_hotel + 1)
        self.debts = defaultdict(list)
        self.told = Counter()
        # The parameters of the decision that is being answered, which an action's entry does not repeat.
        self.asked = {}

    def __call__(self, entry):
        self.told[entry.name] += 1
        if handler := getattr(self, f"on_{entry.name}", None):
            handler(**{"player": entry.player, **entry.args})

    def owe(self, player, shares):
        """`shares` maps each creditor to a sum. None is the bank."""
        self.debts[player].append(shares)
        if self.cash[player] >= sum(shares.values()):
            self.on_pay(player)

    def on_pay(self, player):
        for creditor, amount in self.debts[player].pop().items():
            self.cash[player] -= amount
            if creditor:
                self.cash[creditor] += amount

    def on_awarded(self, player, amount):
        self.cash[player] += amount

    def on_fined(self, player, amount, **_):
        self.owe(player, {None: amount})

    on_billed_for_mortgages = on_charged_interest = on_fined
    on_wins_jackpot = on_awarded

    def on_charged_rent(self, player, square, amount):
        self.owe(player, {self.owners[square]: amount})

    def on_brings_present(self, player, host, amount):
        self.owe(player, {host: amount})

    def on_pays_each(self, player, amount):
        self.owe(player, {other: amount for other in self.players if other != player})

    def on_buys(self, player, square, amount):
        self.cash[player] -= amount
        self.owners[square] = player

    def on_is_dealt_deed(self, player, square):
        self.owners[square] = player

    def on_builds(self, player, square, amount):
        self.cash[player] -= amount
        self.built[DEEDS[square]["group"]] += 1

    def on_sell(self, player, site):
        group = DEEDS[site]["group"]
        self.on_sell_down(player, group, self.built[group] - 1)

    def on_sell_down(self, player, group, keep):
        self.cash[player] += (self.built[group] - keep) * HOUSE_COSTS[group] // 2
        self.built[group] = keep

    def on_mortgage(self, player, deed):
        self.cash[player] += loan(deed)

    def on_unmortgage(self, player, deed):
        self.cash[player] -= loan(deed) + -(-loan(deed) // 10)

    def on_lift_mortgage(self, player):
        """The tenth has just been paid as the fee."""
        self.cash[player] -= loan(self.asked["square"])

    def on_hands_over(self, player, receiver, lots, passes, paid, price):
        self.cash[player] -= paid
        self.cash[receiver] += paid
        self.owners.update(dict.fromkeys(lots, receiver))
        self.pardons[player] -= len(passes)
        self.pardons[receiver] += len(passes)

    def on_drew(self, player, card):
        self.pardons[player] += card in PARDONS

    def on_use_pardon(self, player):
        self.pardons[player] -= 1

    on_gives_up_pardon = on_use_pardon

    def on_estate_passes(self, player, debtor, heir, estate):
        self.told["bankrupt to a player" if heir else "bankrupt to the bank"] += bool(self.debts[debtor])
        self.players.remove(debtor)
        for group in HOUSE_COSTS:
            if self.owners.get(GROUPS[group][0]) == debtor:
                self.on_sell_down(debtor, group, 0)
        self.owners.update({deed: heir for deed, owner in self.owners.items() if owner == debtor})
        if heir:
            self.cash[heir] += self.cash[debtor]
            self.pardons[heir] += self.pardons[debtor]
        self.cash[debtor] = self.pardons[debtor] = 0

    def on_borrow(self, player, sum_borrowed):
        self.cash[player] += sum_borrowed

    def on_repay(self, player, sum_repaid):
        self.cash[player] -= sum_repaid

    def on_sell_to_bank(self, player, deed):
        self.cash[player] += DEEDS[deed]["price"] // 2
        self.owners[deed] = None
