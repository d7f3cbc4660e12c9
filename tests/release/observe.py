"""What a user of release 1.0.0 could rely on, read off whichever `rulesdsl` is imported.

`recorded.json` is what these functions gave for that release, and the tests ask the same of today's code.
"""

import dataclasses
import importlib
import inspect
import json
from pathlib import Path

import click
from click.testing import CliRunner

import rulesdsl
from rulesdsl.cli import monorules

HERE = Path(__file__).resolve().parent
SAVES = sorted((HERE / "saves").glob("*.json"))
RULESETS = sorted(path for folder in ("house_rules", "drafts", "games") for path in (HERE / folder).glob("*.yaml"))

_STUDY = "--games 4 --seed 1 --max-turns 400 --jobs 1 --engine python --format json"
JSON_COMMANDS = {
    "play": "play official --seed 1 --max-turns 3 --format json",
    "simulate": f"simulate official {_STUDY}",
    "compare": f"compare official double_go --bot trader {_STUDY}",
    "sweep": f"sweep official --vary salary=100,200 {_STUDY}",
    "test": "test snakes_and_ladders failing.yaml --coverage --format json",
    "validate": "validate snakes_and_ladders --games 1 --format json",
    "validate, with an error": "validate typo.yaml --static --format json",
}
_FILES = {
    "failing.yaml": "extends: official\nscenarios:\n  wrong: {steps: roll 4 6, expect: ann.cash == 1}\n",
    "typo.yaml": "extends: official\nrules:\n  gift: {on: lands, do: 'awarded(playr, 1)'}\n",
}


def output(*args, **options):
    return CliRunner().invoke(monorules, list(map(str, args)), catch_exceptions=False, **options).stdout


def flags():
    """Each command, its flags, and the choices of a flag."""
    context, found = click.Context(monorules), []
    for name in monorules.list_commands(context):
        found.append(name)
        for param in monorules.get_command(context, name).params:
            if isinstance(param, click.Option):
                found += [f"{name} {flag}" + ("" if param.is_flag else " VALUE") for flag in param.opts]
                found += [f"{name} {param.opts[0]} VALUE, repeated"] * param.multiple
                found += [f"{name} {param.opts[0]} {choice}" for choice in getattr(param.type, "choices", ())]
    return sorted(found)


def _key_paths(data, path=""):
    if isinstance(data, list):
        return {each for item in data for each in _key_paths(item, f"{path}[]")}
    if isinstance(data, dict):
        return {each for key, item in data.items() for each in {f"{path}.{key}", *_key_paths(item, f"{path}.{key}")}}
    return set()


def json_keys(command):
    """The path of every key that a command prints. It writes two rulesets into the current folder."""
    for name, text in _FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    text = output(*command.split())
    return sorted(_key_paths(list(map(json.loads, text.splitlines())) if command[:4] == "play" else json.loads(text)))


def _parameters(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        yield f"{name}({each.name})"
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{name}({each.name} at {place})"
        if each.default is not each.empty:
            yield f"{name}({each.name} left out)"


def python_names():
    """The public functions and classes, with their members and their parameters."""
    found = set()
    for module in map(importlib.import_module, ("rulesdsl", "rulesdsl.testing", "rulesdsl.rl")):
        for exported in module.__all__:
            name, value = f"{module.__name__}.{exported}", getattr(module, exported)
            found.add(name)
            if inspect.isfunction(value) or exported in ("Game", "Move", "Environment", "Refusal", "Entry"):
                found.update(_parameters(name, value))
            if inspect.isclass(value):
                fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
                for member in {*vars(value), *(field.name for field in fields)}:
                    if member[0] != "_":
                        found.add(f"{name}.{member}")
                        if inspect.isfunction(method := getattr(value, member, None)) and module is rulesdsl:
                            found.update(_parameters(f"{name}.{member}", method))
    return sorted(found)


def _story(text):
    """A JSON log without its sentences, which may be reworded."""
    return [{key: value for key, value in json.loads(line).items() if key != "text"} for line in text.splitlines()]


def replayed(save):
    """The moves of a saved game, and how it stands."""
    story = _story(output("replay", save, "--format", "json"))
    return {"moves": [f"{each['player']} {each['action']}" for each in story if "action" in each], "end": story[-1]}


def resumed(save, answers):
    """What happens when a saved game goes on with these typed answers, for up to ten turns. It changes the file."""
    turns = json.loads(Path(save).read_text(encoding="utf-8"))["turns"] + 10
    story = _story(output("resume", save, "--format", "json", "--max-turns", turns, input=answers))
    return [json.dumps(each, ensure_ascii=False) for each in story if "action" in each or "result" in each]


def short_game(path):
    """The position after sixty turns between bots."""
    game = rulesdsl.Game(rulesdsl.load(path), seed=5, max_turns=60)
    while game.request:
        game.apply(game.suggest())
    position = game.position()
    return {"turns": game.turns, "winners": list(game.winners), "players": position["state"].get("player", {})}


def many_games():
    """The totals of 3,000 games of `official`."""
    found = rulesdsl.simulate(rulesdsl.load("official"), 3000, seed=1, jobs=1)
    keys = ("games", "finished", "turns", "median_turns", "bots", "wins_by_seat", "wins_by_player", "metrics")
    return {key: getattr(found, key) for key in keys}
