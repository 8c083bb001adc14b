"""djLint loses its place when tags that span lines share a line with other things, and then indents wrongly."""

import re
from collections import defaultdict

from tests.support.docs import ROOT

BLOCKS = "if|for|block|with"
ELEMENTS = "article|details|div|dl|fieldset|form|li|nav|ol|p|section|table|tbody|td|th|thead|tr|ul"
TAG = re.compile(rf"(?:{{% (end)?({BLOCKS})|<(/)?({ELEMENTS}))[ >{{\n]")


def misaligned(text):
    """The numbers of the lines that begin by closing a tag, and are not under the line that began by opening it."""
    opened = defaultdict(list)
    for number, line in enumerate(text.splitlines(keepends=True), 1):
        for tag in TAG.finditer(line):
            name, column = tag[2] or tag[4], None if line[: tag.start()].strip() else tag.start()
            if not (tag[1] or tag[3]):
                opened[name].append(column)
            elif opened[name] and len({opened[name].pop(), column} - {None}) > 1:
                yield number


def test_indentation_shows_the_nesting():
    assert list(misaligned("<ul>\n  {% for one in all %}<li>{{ one }}\n  </li>{% endfor %}\n  </ul>\n")) == [4]
    found = {str(file): list(misaligned(file.read_text())) for file in (ROOT / "templates").rglob("*.html")}
    assert len(found) > 100
    assert {file: lines for file, lines in found.items() if lines} == {}
