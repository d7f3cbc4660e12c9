"""Made `recorded.json`, with release 1.0.0 (commit 23a7f53) first on the path, in an empty folder:

    PYTHONPATH=RELEASE python CHECKOUT/tests/release/record.py

The record, the saves and the rulesets beside it stand for what users hold, and so are never edited.
"""

import json
import shutil

import observe
import yaml

from rulesdsl.source.find import shipped

ANSWERS = {
    "auction": "bid 300\n",
    "japanese": "購入する\n",
    "people": "decline\n",
    "real_dice": "2 3\nbuy\n",
}


def names(ruleset):
    """The path of every entry, to the depth at which a layer can refer to one."""

    def paths(data, path, depth):
        if depth and isinstance(data, dict):
            for key, item in data.items():
                here = f"{path}{key.partition('(')[0]}"
                yield here
                yield from paths(item, f"{here}.", depth - 1)

    data = yaml.load(shipped()[ruleset].read_text(encoding="utf-8"), yaml.BaseLoader)
    depths = {"actions": 4, "decisions": 4, "decks": 4, "state": 3, "view": 3, "tactics": 3, "columns": 3, "tables": 4}
    own = ("format", "name", "about", "extends", "remove", "conflicts", "scenarios")
    return [each for key in data if key not in own for each in paths({key: data[key]}, "", depths.get(key, 2))]


record = {
    "flags": observe.flags(),
    "json_keys": {name: observe.json_keys(command) for name, command in observe.JSON_COMMANDS.items()},
    "python_names": observe.python_names(),
    "entries": {ruleset: names(ruleset) for ruleset in shipped()},
    "replayed": {save.stem: observe.replayed(save) for save in observe.SAVES},
    "resumed": {
        save.stem: [answers := ANSWERS.get(save.stem, ""), observe.resumed(shutil.copy(save, "."), answers)]
        for save in observe.SAVES
    },
    "short_games": {f"{path.parent.name}/{path.stem}": observe.short_game(path) for path in observe.RULESETS},
    "many_games": observe.many_games(),
}
(observe.HERE / "recorded.json").write_text(json.dumps(record, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
