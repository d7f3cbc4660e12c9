"""Whole games: rules with every kind of statement, cards, decisions, tactics, invariants and metrics."""

import json

from tests.generated.expressions import TYPES, Expressions
from tests.generated.world import FIELDS, World

SETUP = [
    "transfer 20 cash from bank to p for p in players",
    "transfer 2 coin from bank to p for p in players",
    "transfer 0 coin from bank to s0",
    "p.at = pick(squares) for p in players",
    "p.rival = pick(players) for p in players",
    "s.link = pick(squares) for s in squares",
    "s.owner = pick(players) for s in squares",
    "shuffle pile",
]
# Formulas that the optimiser remembers, read all through a game so that a stale value shows in a metric.
WATCHED = {
    "united(square)": "square.owner != none and all(t.owner == square.owner or t.lit for t in square.near)",
    "highest(square)": "not any(t.n > square.n for t in square.near if not t.lit)",
    "linked(square)": "count(t for t in squares if t.link == square) + max(t.n % 9 for t in square.near - set(square))",
    "fingerprint": "count(s for s in squares if united(s)) + sum(linked(s) * 7 + 1 for s in squares if highest(s))",
}
EXTRAS = {"int": ["current.coin", "bank.coin", "current.cash", "turn_number", "current.shares[g1]", "game.total"]}


class Program:
    def __init__(self, rng, squares):
        self.rng, self.world = rng, World(rng, squares)
        self.expressions = Expressions(rng, self.world)
        self.expressions.extras = EXTRAS
        self.events, self.decisions = [], []

    def term(self, type, names, depth=2):
        return self.expressions.term(type, names, depth).text

    def chancy(self, type, names):
        if type in ("int", "ints") and self.rng.random() < 0.4:
            return "roll(2, 6)" if type == "ints" else "sum(roll(3, 4))"
        if type in ("square", "player") and self.rng.random() < 0.4:
            return f"pick({type}s)"
        return self.term(type, names)

    def simple(self, names):
        rng, player = self.rng, self.term("player", names, 0)
        owner = rng.choice(list(FIELDS))
        field, type = rng.choice(list(FIELDS[owner].items()))
        verb = rng.choice(["=", "+=", "-="]) if type in ("int", "squares", "players") else "="
        holder = rng.choice([player, "bank", self.term("square", names, 0)])
        forms = [f"{self.term(owner, names, 0)}.{field} {verb} {self.chancy(type, names)}"] * 6
        forms += [
            f"{player}.shares[{self.term('group', names, 0)}] += {self.term('int', names)} % 5",
            f"game.total += {self.term('int', names)} % 7",
            f"transfer min({holder}.coin, 2) coin from {holder} to {self.term('player', names, 0)}",
            f"transfer {self.term('int', names)} % 9 cash from bank to {player}",
            f"seat(p for p in players by {self.term('int', names | {'p': 'player'})})",
            rng.choice(["shuffle pile", "c1.holder = none", f"c0.holder = {player}"]),
            rng.choice([f"eliminate {player}", f"win {self.term('players', names)}"]) + " if turn_number % 7 == 6",
        ]
        lets = [name for name in names if name.startswith("let_")]
        forms += [f"{name} = {self.chancy(names[name], names)}" for name in lets]
        forms += [f"{event}({player}, {self.term('square', names, 0)})" for event in self.events] * 2
        forms += [f"ask {player} choose({self.term('int', names, 0)})", f"draw {player} from pile"] * len(
            self.decisions
        )
        return rng.choice(forms)

    def block(self, names, depth=1):
        rng, statements = self.rng, []
        for _ in range(rng.randint(1, 3)):
            match rng.randrange(7):
                case 0:
                    name, type = f"let_{self.expressions.fresh()}", rng.choice([*TYPES, "ints", "ints"])
                    statements.append(f"let {name} = {self.chancy(type, names)}")
                    names = names | {name: type}
                case 1 if depth:
                    then, otherwise = self.block(names, depth - 1), self.block(names, depth - 1)
                    statements.append({"if": self.term("bool", names), "do": then, "else": otherwise})
                case 2:
                    suffixes, _, inner = self.expressions.clauses(names, 1)
                    by = f" by {self.term('int', inner, 1)}" * rng.randint(0, 1)
                    statements.append(f"{self.simple(inner).partition(' if turn')[0]} {suffixes}{by}")
                case 3 if depth:
                    counter = self.expressions.fresh()
                    body = [f"{counter} += 1", *self.block(names | {counter: "int"}, 0)]
                    statements += [f"let {counter} = 0", {"while": f"{counter} < 2", "do": body}]
                case _:
                    statements.append(self.simple(names))
        return statements

    def choices(self):
        names, line = {"player": "player", "stake": "int"}, self.expressions.clauses
        args = names | {"site": "square", "size": "int", "lots": "squares"}
        suffixes, _, inner = line(names, 2, ("square",))
        given = f"{self.term('square', inner, 0)}, lots = {self.term('squares', inner, 1)}"
        act = {
            "during": "choose",
            "args": {
                "site": self.term("squares", names),
                "size": f"1 .. {self.term('int', names | {'site': 'square'}, 1)}",
                "lots": "subset of squares - set(s1)",
            },
            "require": {"fresh": "player.tries < 2", "other": self.term("bool", args)},
            "again": self.rng.random() < 0.5,
            "do": ["player.tries += 1", *self.block(args)],
        }
        return {
            "decisions": {"choose(int stake)": {"default": "rest"}},
            "actions": {"rest": {"during": "choose"}, "act": act},
            "tactics": {"choose": {"best": f"act({given}) {suffixes} by {self.term('int', inner, 1)}"}},
        }

    def text(self):
        rng, ruleset = self.rng, self.world.ruleset()
        ruleset["resources"] = {"cash": {"supply": "unlimited"}, "coin": {"supply": 12}}
        ruleset["state"]["player"] |= {"shares": "int by group", "tries": {"type": "int", "per": "turn"}}
        ruleset["state"]["game"] = {"total": {"type": "int", "initial": 3, "per": "round"}}
        ruleset["formulas"] = {}
        for _ in range(5):
            ruleset["formulas"] |= self.expressions.add_formula()
        ruleset["formulas"] |= WATCHED
        names, rules = {"player": "player", "square": "square"}, {"prepare": {"on": "setup", "do": SETUP}}
        for event in ("inner", "outer"):
            for rule in (f"{event}_a", f"{event}_b"):
                rules[rule] = {"on": event, "when": self.term("bool", names), "do": self.block(names)}
            rules[f"{event}_c"] = {
                "instead_of": f"{event}_a",
                "when": self.term("bool", names),
                "do": self.block(names),
            }
            self.events.append(event)
            if not self.decisions:
                cards = {card: {"do": self.block({"player": "player"}, 0)} for card in ("c0", "c1", "c2")}
                ruleset |= self.choices() | {"decks": {"pile": {"cards": cards}}}
                self.decisions.append("choose")
        opening = ["ask player choose(turn_number)", "draw player from pile", "outer(player, pick(squares))"]
        rules["play"] = {"on": "turn", "do": [rng.choice(opening), *self.block({"player": "player"})]}
        rules["tidy"] = {"on": rng.choice(["turn_ended", "round_ended", "eliminated", "act"]), "do": self.block({})}
        suffixes, _, inner = self.expressions.clauses({}, 1, ("square", "player"))
        holds = f"turn_number < {rng.randint(4, 40)} or {self.term('bool', inner)}"
        ruleset["invariants"] = {
            "kept": {"for": suffixes[4:], "holds": holds, "level": rng.choice(["error", "warning"])}
        }
        metric = {"on": "inner", "by": self.term("square", names, 0), "add": self.term("int", names)}
        metrics = {"tally": metric, "watched": {"on": ["turn", "inner"], "add": "fingerprint"}}
        events = {f"{event}(player, square)": "" for event in self.events}
        return json.dumps(ruleset | {"events": events, "rules": rules, "metrics": metrics}, indent=1)
