"""Working out a text file's encoding."""

import codecs
import re

from cricket_engine.charts.sheets.report import Report, quoted
from cricket_engine.errors import FileError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel's three kinds of CSV are written in, in the West and in central Europe; the likeliest first.
_LATIN = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS 850", "cp1250": "Windows-1250"}
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030", "big5"]
_SAMPLE = 100_000
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(data: bytes, encoding: str, report: Report) -> str:
    encoding = encoding or _evident_encoding(data)
    if not encoding:
        encoding = _likeliest_encoding(data[:_SAMPLE] if not data[:_SAMPLE].isascii() else data[-_SAMPLE:])
        report.notice(f"The text is not UTF-8, so it was read as {_LATIN.get(encoding, encoding)}. Check any accents.")
    try:
        text = data.decode(encoding)
    except (LookupError, ValueError) as error:
        raise FileError(f"It is not {quoted(encoding)} text. Save it again as CSV UTF-8.") from error
    if len(_CONTROLS.findall(text[:_SAMPLE])) > 2 + len(text[:_SAMPLE]) // 20:
        raise FileError("It is neither text nor a spreadsheet. Use CSV, TSV, XLSX, XLS, ODS or JSON.")
    return text.encode(errors="replace").decode().lstrip("\ufeff")


def _evident_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > 0.6 * len(high_bytes):
            return encoding
    try:
        data.decode()
    except UnicodeDecodeError:
        return ""
    return "utf-8"


def _likeliest_encoding(sample: bytes) -> str:
    """A detector needs more evidence than one accent in a list of names, so it is asked only about other scripts."""
    if re.search(rb"[\x80-\xff]{4}", sample):
        from charset_normalizer import from_bytes

        if best := from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best():
            return best.encoding
    return min(_LATIN, key=lambda encoding: _oddness(sample.decode(encoding, "replace")))


def _oddness(text: str) -> int:
    """How many accented characters are unlike anything that a person would type there."""
    odd = 0
    for found in re.finditer(r"[^\x00-\x7f]", text):
        before, this, after = text[found.start() - 1 : found.start()], found[0], text[found.end() : found.end() + 1]
        if this == "\ufffd":
            odd += 100
        elif this.isalpha():
            odd += 2 * ((this.isupper() and before.islower()) or this in "ªºµƒˆﬁﬂ")
            odd += this.islower() and (after.isupper() or not (before.isalpha() or after.isalpha()))
        elif this in "–—":
            odd += before.isalpha() and (after.islower() or (before.isupper() and after.isupper()))
        elif this not in "’\xa0":
            odd += 2 * (before.isalpha() and (after.isalpha() or this in "‘“")) + (this not in "‘“”†£€…")
    return odd
