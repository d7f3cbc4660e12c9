"""Runs a checkout of gamescomputersplay/monopoly at 7c4df31, with its own defaults and its logs off."""

import importlib
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.measure import cpu_seconds


class Peer:
    """Plays and times the games of the other simulator."""

    def __init__(self, checkout: Path) -> None:
        sys.path.insert(0, str(checkout))
        logs = importlib.import_module("monopoly.log_settings").LogSettings
        logs.KEEP_GAME_LOG, logs.BANKRUPTCIES_PATH = False, os.devnull
        self._game = importlib.import_module("monopoly.core.game")
        self._turns = cache(self._count_turns)

    def play(self, games: int) -> None:
        for number in range(games):
            self._game.monopoly_game((number, number))

    def _count_turns(self, games: int) -> int:
        """Counted in a run of its own, so that counting does not slow the timed one. A double is no new turn."""
        player, turns, depth = self._game.Player, 0, 0
        move = player.make_a_move

        def counted(*args: Any) -> Any:
            nonlocal turns, depth
            turns += depth == 0
            depth += 1
            try:
                return move(*args)
            finally:
                depth -= 1

        player.make_a_move = counted
        self.play(games)
        player.make_a_move = move
        return turns

    def speed(self, games: int = 80) -> float:
        """Player-turns in a CPU second."""
        return self._turns(games) / cpu_seconds(lambda: self.play(games))
