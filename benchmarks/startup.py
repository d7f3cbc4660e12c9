"""How long commands take from start to end, and how loading grows."""

import itertools
import json
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import yaml

import rulesdsl
from benchmarks.measure import MONORULES, Row, alternate, cpu_seconds, peak_megabytes, run

_IMPORTS = (sys.executable, "-c", "import lark, yaml, click")
_PART = """
params: {{price_{n}: {n} + 10}}
state: {{player: {{visits_{n}: int}}}}
formulas:
  due_{n}(player): sum(price_{n} + p.visits_{n} for p in players if p != player and p.visits_{n} > {n})
events:
  visits_{n}(player, int amount): "{{player}} pays {{amount + {n} as cash}}."
rules:
  notice_{n}: {{on: turn, when: turn_number == {n}, do: "visits_{n}(player, due_{n}(player))"}}
  charge_{n}:
    on: visits_{n}
    do:
      - player.visits_{n} += 1
      - transfer amount + {n} cash from bank to player if amount > {n}
"""


def generated(parts: int, first: int) -> str:
    """A ruleset of so many parts, which shares no expression with one of another `first`."""
    sections: dict[str, dict[str, object]] = {"resources": {"cash": {"supply": "unlimited"}}, "state": {"player": {}}}
    for number in range(first, first + parts):
        for name, entries in yaml.load(_PART.format(n=number), yaml.BaseLoader).items():
            section = sections.setdefault(name, {})
            target = section["player"] if name == "state" else section
            assert isinstance(target, dict)
            target.update(entries["player"] if name == "state" else entries)
    return yaml.dump(sections, sort_keys=False)


def _play(seeds: Iterator[int]) -> tuple[str, ...]:
    return (*MONORULES, "play", "official.yaml", "--seed", str(next(seeds)))


def play_rows(rounds: int) -> Iterator[Row]:
    seeds = itertools.count(1)
    run(_play(iter([0])))
    ratios, ours, theirs = alternate(3 * rounds, lambda: run(_play(seeds)).seconds, lambda: run(_IMPORTS).seconds)
    yield Row(
        "Time of `play`, in times that of importing its libraries", ratios, 5, True, f"{ours:.2f} s; {theirs:.2f} s"
    )
    yield Row(
        "Peak memory of `play`, in megabytes", [peak_megabytes(_play(seeds)) for _ in range(rounds)], 100, True, ""
    )


def loading_rows(rounds: int) -> Iterator[Row]:
    firsts = itertools.count(10_000, 1000)

    def load(parts: int) -> float:
        text = generated(parts, next(firsts))
        return cpu_seconds(lambda: rulesdsl.load(text=text))

    load(1)
    ratios, large, small = alternate(rounds, lambda: load(1000), lambda: load(100))
    yield Row(
        "Time to load a ruleset ten times the size, in times that of the smaller",
        ratios,
        12,
        True,
        f"{large:.2f} s; {small:.2f} s",
    )


def command_rows(rounds: int) -> Iterator[Row]:
    seeds = itertools.count(1)

    def play() -> float:
        return run(_play(seeds)).seconds

    with tempfile.TemporaryDirectory() as cache:
        simulate = (*MONORULES, "simulate", "official.yaml", "--games", "1")
        run(simulate, {"XDG_CACHE_HOME": cache})
        ratios, ours, theirs = alternate(3 * rounds, lambda: run(simulate, {"XDG_CACHE_HOME": cache}).seconds, play)
    yield Row(
        "Time to start `simulate` with a warm cache, in times that of `play`",
        ratios,
        1,
        True,
        f"{ours:.2f} s; {theirs:.2f} s",
    )


def _with_many_loops() -> dict[str, dict[str, object]]:
    """Short rulesets of the kinds that LLVM's optimiser is slowest on."""

    def turn(*do: str, **more: object) -> dict[str, object]:
        return {"state": {"game": {"n": "int"}}, "rules": {"count": {"on": "turn", "do": do}}, **more}

    nested = "game.n += 1 " + " ".join(f"for v{depth} in 1 .. 1" for depth in range(98))
    formulas = {f"f{n}(int a)": f"sum(f{n - 1}(a + v) for v in 1 .. 1)" if n else "a" for n in range(201)}
    return {
        "98 nested loops": turn(nested),
        "1,000 loops in one rule": turn(*["game.n = v for v in 1 .. game.n"] * 1000),
        "200 formulas that each loop over the next": turn("game.n = f200(game.n)", formulas=formulas),
    }


def compiling_rows(rounds: int) -> Iterator[Row]:
    def first_start(ruleset: str) -> float:
        with tempfile.TemporaryDirectory() as cache:
            return run((*MONORULES, "simulate", ruleset, "--games", "1"), {"XDG_CACHE_HOME": cache}).seconds

    with tempfile.TemporaryDirectory() as folder:
        for name, ruleset in _with_many_loops().items():
            (path := Path(folder, "loops.yaml")).write_text(json.dumps(ruleset, indent=1), encoding="utf-8")
            starts = partial(first_start, str(path)), partial(first_start, "official")
            ratios, ours, theirs = alternate(min(rounds, 3), *starts)
            measure = f"Time of a first `simulate` of {name}, in times that of `official`"
            yield Row(measure, ratios, 1.5, True, f"{ours:.1f} s; {theirs:.1f} s")
