"""Checks the `rule_book` section."""

from functools import partial

from rulesdsl.check import constants, templates
from rulesdsl.check.context import Context
from rulesdsl.check.orphans import is_orphaned
from rulesdsl.diagnostics import mistake, shorten, suggest
from rulesdsl.program.text import BookChapter, Paragraph
from rulesdsl.program.types import BOOL
from rulesdsl.source.tree import Entry, Map, Path, Scalar, entry_at


def check_rule_book(context: Context) -> tuple[BookChapter, ...]:
    used, chapters = set(context.used), []
    for name, chapter in context.tree.section("rule_book").each():
        paragraphs: list[Paragraph] = []
        for _, entry in chapter.body.section("paragraphs").each():
            if not is_orphaned(context, entry, partial(_paragraph, context, entry)):
                with context.attempt():
                    paragraphs += filter(None, [_paragraph(context, entry)])
        title = templates.label(context, written, name) if (written := chapter.body.scalar("name")) else ""
        chapters.append(BookChapter(title, tuple(paragraphs), chapter.history()[0].key.span))
    # What only the book reads has no effect on the game.
    context.used &= used
    return tuple(chapters)


def _paragraph(context: Context, entry: Entry) -> Paragraph | None:
    """None if an entry that it tells of is gone. It has no text if its `when` fails."""
    show, when = entry.body.scalar("show"), entry.body.scalar("when")
    of, involves = ([_path(context, each) for each in entry.body.scalars(key)] for key in ("of", "involves"))
    if None in of:
        context.leftovers.add(entry.key.span)
        return None
    told = tuple(filter(None, of))
    subject = entry_at(context.tree, told[0]) if told else None
    # A requirement's `about` is a template, for the move that it refuses.
    about = subject.body.prose("about") if subject and isinstance(subject.value, Map) and len(told[0]) == 2 else ""
    if not (show or about or entry.body.broken):
        hint = "write its text under `show`, or name first under `of` a rule or action that has an `about`"
        raise mistake("missing-key", "this paragraph needs `show`", entry.key.span, hint)
    text = " ".join(templates.constant_text(context, show).split()) if show else about
    holds = when is None or constants.number(context, when, BOOL, "a condition")
    return Paragraph(text if holds else "", told, tuple(filter(None, involves)), entry.key.span)


def _path(context: Context, written: Scalar) -> Path | None:
    path = tuple(written.text.split("."))
    if written.broken or entry_at(context.tree, path):
        return None if written.broken else path
    found = next(end for end in range(len(path) - 1, -1, -1) if not end or entry_at(context.tree, path[:end]))
    # A copy of a ruleset shares the original's parts, and may have lost or renamed what they tell of.
    in_part = any(written.span.source in layer.parts for layer in context.merged.layers)
    if in_part or path[: found + 1] in context.merged.removed or context.is_excused(path[found]):
        context.leftovers.add(written.span)
        return None
    within = entry.value if found and (entry := entry_at(context.tree, path[:found])) else context.tree
    hint = suggest(path[found], within.entries if isinstance(within, Map) else (), "entries")
    raise mistake("unknown-name", f"there is no `{shorten(written.text)}` to tell of", written.span, hint)
