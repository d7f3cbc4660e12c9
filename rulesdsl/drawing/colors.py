"""The colours that a ruleset's view can give a square."""

import re

_NAMED = {
    "black": "000000", "white": "ffffff", "red": "d70000", "green": "00af00", "blue": "005fd7", "yellow": "ffd700",
    "orange": "ff8700", "purple": "8700af", "magenta": "d700d7", "cyan": "00d7d7", "pink": "ff87d7",
    "brown": "875f00", "grey": "808080", "gray": "808080",
}  # fmt: skip


def rgb(color: str) -> tuple[int, int, int] | None:
    """The red, green and blue of `#955436`, `#f80` or a common name. Any other text is no colour."""
    digits = _NAMED.get(color.lower(), color.removeprefix("#"))
    if re.fullmatch("[0-9a-fA-F]{3}", digits):
        digits = "".join(digit * 2 for digit in digits)
    if not re.fullmatch("[0-9a-fA-F]{6}", digits):
        return None
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


def is_light(red: int, green: int, blue: int) -> bool:
    """Whether black text reads better on this colour than white."""
    return 299 * red + 587 * green + 114 * blue > 135_000


def css_color(color: str) -> str:
    """The colour in a form that is safe in a page, or nothing. Browsers know more names than `rgb` does."""
    if parts := rgb(color):
        return f"#{bytes(parts).hex()}"
    return color if re.fullmatch("#[0-9a-fA-F]{4,8}|[a-zA-Z]{3,20}", color) else ""
