"""The interpreter, chance, bots, saved games, and the Game that people program against."""
