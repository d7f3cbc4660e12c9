"""The edges of the optimiser's rewrites, on both back ends, against values worked out in plain Python."""

import json
import operator

import pytest

from rulesdsl.engine.batch import GameFailed, Job, play_game
from rulesdsl.native.runner import native_runners
from rulesdsl.program import ir
from rulesdsl.program.walk import walk
from tests.generated.engines import assert_engines_agree
from tests.support import load_text

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
JOB = Job(7, range(1), (0, 0), 1)


def ruleset(prices, do, **more):
    """Square `i` has `prices[i]`, and each but the first has a neighbour."""
    board = {f"s{n}": {"price": price, **({"next": "s0"} if n else {})} for n, price in enumerate(prices)}
    document = {
        "columns": {"square": {"price": "int", "next": "square"}},
        "board": board,
        "state": {"game": {"n": "int", "taken": "square"}, "square": {"shut": "bool", "n": "int"}},
        "rules": {"play": {"on": "turn", "do": do}},
        **more,
    }
    return load_text(json.dumps(document)).compiled


def final(compiled, name):
    assert assert_engines_agree(compiled, JOB.bots, games=1, max_turns=1, unoptimised=True) == 1
    field = next(field for field in compiled.program.fields if (field.owner, field.name) == ("game", name))
    return play_game(compiled.interpreter, JOB, 0).s[field.start]


def error(compiled):
    assert assert_engines_agree(compiled, JOB.bots, games=1, max_turns=1, unoptimised=True) == 0
    with pytest.raises(GameFailed) as failure:
        native_runners([compiled])[0](JOB)
    return failure.value.diagnostic.code


@pytest.mark.parametrize(
    ("prices", "tabled"),
    [
        ([-30, 0, 20, 20, 50], True),
        ([7], True),
        ([n * n % 37 for n in range(130)], True),
        ([0, 1, 10**9], False),
        ([-(2**63) + 1, 2**63 - 1], False),
    ],
)
def test_a_column_is_compared_with_a_number_at_each_edge(prices, tabled):
    numbers = sorted({n for price in [*prices, 0] for n in (price - 1, price, price + 1) if abs(n) < 2**63})
    numbers = [-(2**63) + 1, *numbers, 2**63 - 1]
    tests = [(f"s.price {op} n", compare) for op, compare in COMPARISONS.items()]
    tests += [(f"n {op} s.price", lambda a, b, compare=compare: compare(b, a)) for op, compare in COMPARISONS.items()]
    do = [f"game.n = (game.n * 131 + count(s for s in squares if {test})) % 1000003" for test, _ in tests]
    tables = {"probes": {"type": "probe", "rows": {f"p{i}": {"number": n} for i, n in enumerate(numbers)}}}
    compiled = ruleset(
        prices,
        [{"for": "p in probes", "do": ["let n = p.number", *do]}],
        columns={"square": {"price": "int", "next": "square"}, "probe": {"number": "int"}},
        tables=tables,
    )
    expected = 0
    for number in numbers:
        for _, compare in tests:
            expected = (expected * 131 + sum(compare(price, number) for price in prices)) % 1000003
    assert final(compiled, "n") == expected
    loops = [node for routine in compiled.optimised.routines for node in walk(*routine.body) if type(node) is ir.Fold]
    assert (not loops) == tabled


def test_a_compared_column_fails_only_for_a_row_that_is_reached():
    spared = "game.n = count(s for s in squares if s.price > 1 and s.next.price <= game.n + 1)"
    assert final(ruleset([1, 2, 3], spared), "n") == 2
    assert error(ruleset([1, 2, 3], "game.n = count(s for s in squares if s.next.price <= game.n)")) == "none"


def choosing(line, **require):
    action = {"during": "go", "args": {"site": {"in": "squares"}}, "require": require, "do": "game.taken = site"}
    return ruleset(
        [40, 10, 30, 20, 20],
        ["s1.shut = true", "s3.n = 1", "s4.n = 1", "ask player go"],
        decisions={"go": {"default": line}},
        actions={"take": action},
    )


@pytest.mark.parametrize(
    ("require", "taken"),
    [
        ({"open": "not site.shut"}, 3),
        ({"open": "not site.shut", "bare": "site.n == 0"}, 2),
        ({"dear": "count(s for s in squares if s.price < site.price and not s.shut) >= 3"}, 0),
        ({"open": "not site.shut", "risky": "10 / site.n > 0"}, 3),
    ],
)
def test_a_sorted_line_takes_the_first_legal_candidate(require, taken):
    assert final(choosing("take(s) for s in squares by s.price", **require), "taken") == taken


@pytest.mark.parametrize(
    ("line", "require"),
    [
        ("take(s) for s in squares by s.price", {"risky": "10 / site.n > 0", "open": "not site.shut"}),
        ("take(s) for s in squares by 10 / (s.price - 10)", {"open": "not site.shut"}),
        ("take(s) for s in squares if 10 / (s.price - 10) >= 0 by s.price", {"open": "not site.shut"}),
    ],
)
def test_a_refused_candidate_still_fails_where_it_would_have(line, require):
    assert error(choosing(line, **require)) == "division-by-zero"


def test_filters_that_differ_only_in_a_number_are_kept_apart():
    counts = " + ".join(f"{10**least} * count(s for s in squares if s.n >= {least})" for least in (0, 1, 2))
    assert final(ruleset([0] * 70, ["s1.n = 1", "s65.n = 2", "s69.n = 2", f"game.n = {counts}"]), "n") == 70 + 30 + 200


def test_a_heavy_filter_on_a_large_board_follows_each_write():
    heavy = " + ".join(f"s.n % {divisor}" for divisor in range(2, 12))
    count = f"game.n = game.n * 1000 + count(s for s in squares if {heavy} > 0)"
    compiled = ruleset([0] * 900, ["s1.n = 1", "s899.n = 1", count, "s1.n = 0", "s64.n = 1", "s65.n = 1", count])
    filters = [n for routine in compiled.optimised.routines for n in walk(*routine.body) if type(n) is ir.CachedFilter]
    assert [bool(each.cost) for each in filters] == [True, True]
    assert final(compiled, "n") == 2003


def test_a_tabled_formula_still_fails_for_none():
    formulas = {"ahead(square)": "sum((square + step).price for step in 1 .. 2)"}
    do = ["game.taken = s2", "game.n = ahead(game.taken)"]
    assert final(ruleset([1, 20, 300, 4000], do, formulas=formulas), "n") == 4001
    assert error(ruleset([1, 20, 300, 4000], do[1:], formulas=formulas)) == "none"
