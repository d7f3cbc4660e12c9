"""A bot that looks ahead, for any ruleset. See "Looking ahead" in `docs/architecture.md`."""
