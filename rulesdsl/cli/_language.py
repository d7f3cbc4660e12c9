"""The `--lang` option, which the table and the studies share."""

import re

import click

from rulesdsl.diagnostics import printable


def _language(ctx: click.Context, param: click.Parameter, written: str | None) -> str | None:
    if written is not None and not re.fullmatch(r"[A-Za-z]{2,3}([-_.@][\w.@-]*)?", written):
        raise click.BadParameter(f"`{printable(written)}` is no language code, such as `en` or `ja`")
    return written


lang_option = click.option(
    "--lang", metavar="CODE", callback=_language, help="`en`, `ja`, ...  [default: from the locale]"
)
