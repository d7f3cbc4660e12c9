"""A file's bytes to text, in one normal form."""

import codecs
import unicodedata
from pathlib import Path

from rulesdsl import limits
from rulesdsl.diagnostics import RulesetError, Source, Span, mistake

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def whole_file(name: str) -> Span:
    return Span(Source(name, ""), 0, 0)


def _too_large(name: str) -> RulesetError:
    return mistake("limit", f"this file is larger than the limit of {limits.FILE_BYTES >> 20} MB", whole_file(name))


def read_source(path: Path, name: str) -> Source:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise mistake("unreadable", f"cannot read this file: {error.strerror}", whole_file(name)) from None
    if len(content) > limits.FILE_BYTES:
        raise _too_large(name)
    encoding = next((encoding for mark, encoding in _MARKS if content.startswith(mark)), "utf-8")
    try:
        return from_text(content.decode(encoding), name)
    except UnicodeDecodeError as error:
        before = _normal(content[: error.start].decode(encoding, "replace"))
        source = Source(name, before + _normal(content[error.start :].decode("utf-8", "replace")))
        span = Span(source, len(before), len(before) + 1)
        raise mistake("encoding", f"this is not {encoding.upper()} text", span, "save the file as UTF-8") from None


def from_text(text: str, name: str) -> Source:
    if len(text) > limits.FILE_BYTES:
        raise _too_large(name)
    return Source(name, _normal(text))


def _normal(text: str) -> str:
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
