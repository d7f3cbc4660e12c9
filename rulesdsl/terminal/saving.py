"""Where a game is saved."""

import itertools
import os
import re
import time
from pathlib import Path

from rulesdsl.engine.saves import Setup


def default_path(setup: Setup) -> str:
    """A name that is not taken, in the user's own folder of saved games."""
    home = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
    folder = Path(home, "monorules", "saves")
    folder.mkdir(parents=True, exist_ok=True)
    rules = re.sub(r"\W+", "_", Path(setup.stack.files[setup.stack.main].name).stem)[:40]
    stem = f"{rules}-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.json" for number in itertools.count(1))
    return str(next(name for name in names if not os.path.lexists(name)))
