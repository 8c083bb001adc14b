"""Excel 97-2003 workbooks. A damaged one can make its parser loop, so that runs in a process with limits of its own."""

import io
import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from cricket_engine.charts.sheets.grid import Book, cell_text, is_red
from cricket_engine.errors import FileError

_MOST_SECONDS = 15
_MOST_MEMORY = 400_000_000


def read_xls(data: bytes, book: Book) -> None:
    root = str(Path(__file__).resolve().parents[3])
    program = f"import sys; sys.path.insert(0, {root!r}); import {__name__} as xls; xls.convert()"
    try:
        command = [sys.executable, "-P", "-c", program]
        done = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        raise FileError("It is damaged, locked with a password or not a workbook. Save it as XLSX or CSV.") from error
    answer = json.loads(done.stdout)
    if "refused" in answer:
        raise FileError(answer["refused"])
    book.hidden += answer["hidden"]
    for name, rows in answer["sheets"]:
        book.start_sheet(name)
        for number, cells, red in rows:
            book.add_row(number, [cell.encode(errors="replace").decode() for cell in cells], red)


def convert() -> None:
    """The child process: a workbook on standard input becomes JSON on standard output."""
    with suppress(ImportError, OSError, ValueError):  # not every system can limit memory
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        book = _read(sys.stdin.buffer.read())
    except FileError as error:
        json.dump({"refused": str(error)}, sys.stdout)
        return
    sheets = [(one.name, [(row.number, row.cells, list(row.red)) for row in one.rows]) for one in book.sheets]
    json.dump({"sheets": sheets, "hidden": book.hidden}, sys.stdout)


def _read(data: bytes) -> Book:
    import xlrd

    options: dict[str, Any] = {"formatting_info": True, "ragged_rows": True, "on_demand": True}
    workbook: Any = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options)
    colours = [workbook.colour_map.get(workbook.font_list[style.font_index].colour_index) for style in workbook.xf_list]
    red_styles = {index for index, colour in enumerate(colours) if colour and is_red(bytes(colour).hex())}

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, workbook.datemode)
            return moment.time() if cell.value < 1 else moment
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    book = Book()
    for sheet in workbook:
        if sheet.visibility:
            book.hidden.append(sheet.name)
            continue
        book.start_sheet(sheet.name)
        for number, row in enumerate(sheet.get_rows(), 1):
            red = [index for index, cell in enumerate(row) if cell.xf_index in red_styles]
            book.add_row(number, [cell_text(value(cell)) for cell in row], red)
    return book
