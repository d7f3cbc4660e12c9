"""Past each limit comes one refusal that names it. Just below, the ruleset loads and plays."""

import sys

import pytest

from rulesdsl import limits, loading
from tests.check.helpers import errors, file_errors, only_error, param
from tests.support import load_text, run


def lines(count, line):
    return "".join(f"  {line(n)}\n" for n in range(count))


def nested_blocks(depth):
    return "rules: {r: {on: setup, do: " + "{if: true, do: " * (depth - 3) + "win current" + "}" * (depth - 1)


def formula_chain(length):
    return "params: {x: f0}\nformulas:\n" + lines(length, lambda n: f"f{n}: f{n + 1}") + f"  f{length}: 1"


REFUSED = {
    "file": ("#" * (limits.FILE_BYTES + 1), "4 MB"),
    "yaml": (nested_blocks(65), "64"),
    "open brackets": ("a: " + "[" * 100_000, "64"),
    "json": ('{"a":' * 100_000, "64"),
    "brackets": ("params:\n  x: " + "(" * 101 + "1" + ")" * 101, "100"),
    "many brackets": ("params:\n  x: " + "(" * 1_000_000, "100"),
    "negations": ("params:\n  x: " + "not " * 101 + "true", "100"),
    "suffixes": ("rules:\n  r:\n    on: setup\n    do: win current" + " if true" * 101, "100"),
    "long expression": ("params:\n  x: " + "1+" * 200_000 + "1", "200,000"),
    "operators": ("params:\n  x: " + "1+" * 2_000 + "1", "1,000"),
    "formula chain": (formula_chain(3_000), "1,000"),
    "long cycle": ("params:\n" + lines(3_000, lambda n: f"p{n}: p{(n + 1) % 3_000}"), "1,000"),
    "rows": ("board:\n" + lines(1_025, lambda n: f"s{n}:"), "1,024"),
    "players": ("players: 2 .. 17", "16"),
    "range": ("params: {x: sum(1 .. 10000000000)}", "1,000,000"),
    "doubling formulas": (
        "params: {x: f60(1)}\nformulas:\n  f0(int n): n\n" + lines(60, lambda n: f"f{n + 1}(int n): f{n}(n) - f{n}(n)"),
        "1,000,000",
    ),
    "doubling lists": (
        "columns: {square: {r: ints}}\nboard:\n  s0: {r: 1}\n"
        + lines(60, lambda n: f"s{n + 1}: {{r: [s{n}.r, s{n}.r]}}"),
        "1,000,000",
    ),
    "doubling texts": ("board:\n  s0:\n" + lines(60, lambda n: f"s{n + 1}: {{name: '{{s{n}}}{{s{n}}}'}}"), "10,000"),
    "state": (
        "board:\n"
        + lines(1_024, lambda n: f"s{n}:")
        + "state:\n square:\n"
        + lines(4, lambda n: f"f{n}: int by square"),
        "4,000,000",
    ),
    "parameters": ("events:\n  ? e(" + ", ".join(f"int p{n}" for n in range(101)) + ")", "100"),
    "rules times events": (
        "events:\n"
        + lines(1_000, lambda n: f"e{n}:")
        + f"rules:\n r:\n  on: [{', '.join(f'e{n}' for n in range(1_000))}]\n  do:\n"
        + lines(1_000, lambda n: "- e0"),
        "4 MB",
    ),
    "accents": ("name: a" + "\u0301\u0316" * 100_000, "100"),
}


@pytest.mark.parametrize(("text", "figure"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_its_limit(text, figure):
    error = only_error(text)
    assert error.code == "limit"
    assert figure in error.message


@pytest.mark.parametrize(
    ("limit", "text"),
    [
        ("YAML_VALUES", "board: [" + ", ".join(f"s{n}" for n in range(500)) + "]"),
        ("TERMS", "params:\n" + lines(200, lambda n: f"p{n}: 1 + 1")),
        ("CONSTANT_STEPS", "params:\n" + lines(5, lambda n: f"p{n}: sum(n * n for n in 1 .. 200)")),
    ],
)
def test_limits_on_totals(limit, text, monkeypatch):
    monkeypatch.setattr(limits, limit, 499)
    assert "limit of 499" in only_error(text).message


def test_too_much_code_is_refused_before_any_is_parsed(monkeypatch):
    monkeypatch.setattr(limits, "TERMS", 499)
    assert "limit of 499" in only_error("params:\n  unclosed: (1\n" + lines(200, lambda n: f"p{n}: 1 + 1")).message


def test_prose_does_not_count_as_code(monkeypatch):
    monkeypatch.setattr(limits, "TERMS", 499)
    words = "word " * 600
    text = f"about: {words}\ncolumns: {{square: {{story: text}}}}\nboard:\n  home: {{name: {words}, story: {words}}}"
    assert load_text(text).compiled.program.rows["square"].ids == ("home",)


def test_the_files_of_a_stack(tmp_path):
    for n in range(129):
        (tmp_path / f"{n}.yaml").write_text(
            f"extends: '{n - 1}'\nformulas: {{f: base + 1}}" if n else "formulas: {f: 1}\nparams: {x: f}"
        )
    assert param(loading.load(loading.Recipe(str(tmp_path / "127.yaml"))), "x") == 128
    [error] = file_errors(tmp_path / "128.yaml")
    assert "128 files" in error.message


def test_an_alias_bomb_is_never_expanded():
    bomb = "about: &a0 x\nparams:\n" + lines(40, lambda n: f"p{n}: &a{n + 1} [*a{n}, *a{n}]")
    assert "yaml-alias" in {error.code for error in errors(bomb)}


def test_checking_stops_after_very_many_errors():
    found = errors("params:\n" + lines(5_000, lambda n: f"p{n}: q{n}"))
    assert [error.code for error in found] == ["unknown-name"] * limits.ERRORS + ["limit"]


def test_what_is_just_within_the_limits_loads():
    assert load_text(nested_blocks(64)).compiled.program.rules
    assert param(load_text("params:\n  x: " + "(" * 100 + "1" + ")" * 100), "x") == 1
    assert len(load_text("board:\n" + lines(1_024, lambda n: f"s{n}:")).compiled.program.rows["square"].ids) == 1_024
    assert load_text("players: 1 .. 16\n".ljust(limits.FILE_BYTES, "#")).compiled.program.players == range(1, 17)


def test_the_deepest_nesting_plays(tmp_path):
    """In a process of its own, for an overflow of the C stack would end it."""
    folds = "sum(" * 99 + "game.n" + "".join(f" for v{n} in 1 .. 1)" for n in range(99))
    text = "state: {game: {n: int}}\nformulas:\n  f0: game.n\n" + lines(480, lambda n: f"f{n + 1}: f{n}")
    text += f"  folds: {folds}\n  long: game.n{' + 1' * 990}\n  choice: {'if game.n == 1 then 1 else ' * 990}0\n"
    text += "rules: {r: {on: turn, do: " + "{if: game.n == 0, do: " * 61
    text += "win player if f480 + folds + long + choice == 990" + " if game.n < 1" * 99 + "}" * 63
    (tmp_path / "deep.yaml").write_text(text)
    done = run("play", tmp_path / "deep.yaml", "--format", "json")
    assert (done.returncode, done.stderr) == (0, "")
    assert '"result": "won"' in done.stdout


def calls_to_load(text):
    count = 0

    def note(frame, event, arg):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        load_text(text)
    finally:
        sys.setprofile(None)
    return count


GROWING = {
    "rules": lambda n: (
        "state:\n game:\n"
        + lines(n, lambda k: f"v{k}: int")
        + "rules:\n"
        + lines(n, lambda k: f"r{k}: {{on: turn, when: game.v{k} > {n}, do: game.v{k} = {n}}}")
    ),
    "events": lambda n: (
        "events:\n"
        + lines(n, lambda k: f"e{k}(player):")
        + f"rules: {{r: {{on: [{', '.join(f'e{k}' for k in range(n))}]}}}}"
    ),
    "anchors": lambda n: "rules:\n  r0: {on: turn}\n" + lines(n, lambda k: f"r{k + 1}: {{on: turn, before: r{k}}}"),
    "actions": lambda n: "decisions: {d: {default: a0}}\nactions:\n" + lines(n, lambda k: f"a{k}: {{during: d}}"),
}


@pytest.mark.parametrize("text", GROWING.values(), ids=GROWING)
def test_work_grows_in_step_with_the_input(text):
    # Both then find their expressions already parsed.
    load_text(text(400)), load_text(text(100))
    assert calls_to_load(text(400)) < 4.5 * calls_to_load(text(100))
