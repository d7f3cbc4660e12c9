"""Playing on from a game in progress."""

import json

import pytest

import rulesdsl
from rulesdsl.study.api import simulate
from rulesdsl.table import saves
from tests.study.toys import as_json, figures_of
from tests.support import ROOT, invoke, load_text

# Ann draws, and may be asked, then draws again. She wins on the ace, and Bob if she has missed it twice.
DRAW = """
players: 2 .. 2
decks:
  pack:
    cards:
      ace: {name: Ace, do: win player}
      two: {name: Two, do: game.misses += 1}
      three: {name: Three, do: game.misses += 1}
      four: {name: Four, do: game.misses += 1}
state: {game: {misses: int}}
decisions: {pause: {default: go}}
actions: {go: {during: pause}}
rules:
  mix: {on: WHEN, do: shuffle pack}
  play:
    on: turn
    do: [draw player from pack, ask player pause, draw player from pack, win players - set(player)]
"""


def paused(ruleset):
    return next(game for seed in range(20) if (game := rulesdsl.Game(ruleset, seed=seed)).request)


@pytest.mark.parametrize("when", ["setup", "turn"])
def test_cards_that_were_seen_stay_and_the_others_are_shuffled(when):
    game = paused(rulesdsl.load(text=DRAW.replace("WHEN", when)))
    found = simulate(game, 1500, seed=1, jobs=1)
    estimate, low, high = found.chances["Ann"]
    assert abs(estimate - 1 / 3) < high - low < 1 / 3 - 1 / 4
    assert found.finished == found.turns == 1500 and game.request


def write_save(path, text, turns, seed=1, human=False):
    compiled = load_text(text).compiled
    bot = compiled.program.rows["bot"].ids[0]
    setup = saves.Setup(compiled.stack, (saves.Seat("Zoe", bot, human), saves.Seat("Max", bot)), seed, turns)
    session = saves.new_session(compiled, setup)
    session.start()
    inputs = [saves.named_input(session.naming, each) for each in session.inputs]
    path.write_text(json.dumps(saves.header(setup) | {"turns": session.turns, "inputs": inputs}))


def test_a_save_at_the_end_of_a_turn(folder):
    """Max throws next, for a 1 in 20, so his chance is 20/39."""
    write_save(folder / "game.json", (folder / "race.yaml").read_text().replace("sides: 6", "sides: 20"), turns=3)
    before = (folder / "game.json").read_bytes()
    data = as_json("simulate", "--from", "game.json", "--games", 20_000, "--seed", 1, "--jobs", 1)
    estimate, low, high = data["chances"]["Max"].values()
    assert abs(estimate - 20 / 39) < high - low < 0.02
    assert (data["max_turns"], (folder / "game.json").read_bytes()) == (1003, before)
    short = invoke(
        "simulate", "--from", "game.json", "--games", "50", "--max-turns", "1", "--bot", "wild", "--report", "p.html"
    )
    assert "Chance of winning" in short.stdout and "Zoe (wild)" in short.stdout and "at 4 turns" in short.stdout


def test_a_throw_that_a_person_has_yet_to_make_is_fresh(folder):
    """Zoe throws next, for a 1 in 6, so her chance is 6/11."""
    write_save(folder / "game.json", (folder / "race.yaml").read_text(), turns=None, human=True)
    estimate, low, high = simulate(folder / "game.json", 20_000, seed=1, jobs=1).chances["Zoe"]
    assert abs(estimate - 6 / 11) < high - low < 0.02


def test_every_way_of_running_gives_the_same_chances(folder):
    write_save(folder / "game.json", DRAW.replace("WHEN", "setup"), turns=None, seed=2)
    call = ["simulate", "--from", "game.json", "--games", 2000, "--seed", 1]
    first, *others = (
        figures_of(as_json(*call, *way.split())) for way in ["--jobs 1", "--jobs 2", "--engine python --jobs 1"]
    )
    assert others == [first, first] and 0 < first["wins_by_player"]["Zoe"] < 2000


def test_a_save_of_the_first_release_goes_with_the_shipped_ruleset_of_its_name():
    save = ROOT / "tests" / "release" / "saves" / "auction.json"
    words = ["--from", save, "--games", 1, "--max-turns", 1, "--engine", "python"]
    assert [invoke("simulate", name, *words).exit_code for name in ("official", "uk")] == [0, 2]


def test_a_save_that_cannot_be_played_on(folder):
    race = (folder / "race.yaml").read_text()
    write_save(folder / "over.json", race, turns=None)
    write_save(folder / "open.json", race, turns=0)
    for words, code, message in [
        ("--from over.json", 2, "is over"),
        ("--from race.yaml", 1, "not JSON"),
        ("--from missing.json", 1, "missing.json"),
        ("fragile.yaml --from open.json", 2, "other rules"),
        ("--from open.json --players 3", 2, "has 2 players"),
        ("race.yaml --from open.json --games 5", 0, "Zoe"),
    ]:
        result = invoke("simulate", *words.split())
        assert (result.exit_code, message in result.output) == (code, True), result.output
    with pytest.raises(ValueError, match="pass `load"):
        simulate("official")
