"""Any ruleset as a PettingZoo AEC environment. This needs the `rl` extra."""

try:
    from rulesdsl.rl._environment import Environment
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium", "numpy"):
        raise
    message = f"rulesdsl.rl needs {error.name}, which comes with the `rl` extra: pip install 'monorules[rl]'"
    raise ModuleNotFoundError(message, name=error.name) from None

__all__ = ["Environment"]
