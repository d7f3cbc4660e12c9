"""A small game with a column and a field of every type, as a ruleset and as plain Python data."""

PLAYERS = ["ann", "bob", "cy"]
GROUPS = ["g0", "g1", "g2"]
COLUMNS = {"price": "int", "group": "group", "rent": "ints", "flag": "bool", "near": "squares"}
FIELDS = {
    "square": {"owner": "player", "lit": "bool", "n": "int", "link": "square"},
    "player": {"at": "square", "score": "int", "pals": "players", "wants": "squares", "rival": "player"},
}
SETS = {"squares": "square", "players": "player", "groups": "group"}


class World:
    """`values[row, name]` holds each column and field. A row is its id or None, and a set is a frozenset."""

    def __init__(self, rng, squares):
        self.rows = {"square": [f"s{n}" for n in range(squares)], "player": PLAYERS, "group": GROUPS}
        self.seats = rng.sample(PLAYERS, len(PLAYERS))
        self.current = rng.choice(PLAYERS)
        self.values = {}
        for square in self.rows["square"]:
            self.values.update({(square, name): self._any(rng, type) for name, type in COLUMNS.items()})
        for owner, fields in FIELDS.items():
            for row in self.rows[owner]:
                self.values.update({(row, name): self._any(rng, type) for name, type in fields.items()})

    def _any(self, rng, type):
        if type in SETS:
            return frozenset(row for row in self.rows[SETS[type]] if rng.random() < 0.4)
        if type == "ints":
            return tuple(rng.randint(-9, 9) for _ in range(rng.choice([0, 2, 3, 3, 3, 3, 3, 3])))
        if type in self.rows:
            return None if rng.random() < 0.15 else rng.choice(self.rows[type])
        return rng.random() < 0.5 if type == "bool" else rng.randint(-5, 20)

    def in_order(self, rows, type):
        place = self.seats.index(self.current)
        order = self.seats[place:] + self.seats[:place] if type == "player" else self.rows[type]
        return [row for row in order if row in rows]

    def _plain(self, row, names):
        def written(value):
            if isinstance(value, frozenset | tuple):
                return sorted(value) if isinstance(value, frozenset) else list(value)
            return "none" if value is None else value

        return {name: written(self.values[row, name]) for name in names}

    def ruleset(self):
        return {
            "players": "2 .. 3",
            "columns": {"square": COLUMNS},
            "tables": {"groups": {"type": "group", "rows": GROUPS}},
            "board": {square: self._plain(square, COLUMNS) for square in self.rows["square"]},
            "state": {owner: dict(fields) for owner, fields in FIELDS.items()},
        }

    def position(self):
        state = {owner: {row: self._plain(row, names) for row in self.rows[owner]} for owner, names in FIELDS.items()}
        return {"seats": self.seats, "current": self.current, "state": state}
