"""Finding match files in a file, a folder or a zip, one at a time and within limits."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from msgspec import Struct

from cricket_engine.errors import FileError

MEGABYTE = 1_000_000
MOST_FILE_BYTES = 10 * MEGABYTE  # the longest Test is under 2 MB
MOST_ARCHIVE_BYTES = 6000 * MEGABYTE  # room for Cricsheet's archive of every match
MOST_ARCHIVE_FILES = 100_000
MOST_INDEX_BYTES = 16 * MEGABYTE  # a zip's list of its files, which is read whole
MOST_SWELLING = 400  # times its own size that a large archive may unpack to; real matches stay under 100
OLDER_FORMATS = {".yaml": "YAML", ".yml": "YAML", ".csv": "CSV"}
USE_JSON = "Only Cricsheet's JSON format is read; download that one."

_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
# The other methods cannot be unpacked a little at a time, so no limit would hold.
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class MatchFile(Struct):
    name: str  # for messages
    id: str
    read: Callable[[], bytes]  # good until the next file is asked for


def match_files(source: Path, most_bytes: int = MOST_ARCHIVE_BYTES) -> Iterator[MatchFile]:
    """In order of name. Raises FileError if there are none."""
    try:
        for path in _in_folder(source) if source.is_dir() else [source]:
            if _is_zip(path):
                with _Archive(io.FileIO(path)) as file:
                    yield from _in_zip(path, file, most_bytes)
            else:
                yield MatchFile(str(path), _id(path.name), partial(_read_file, path))
    except OSError as error:
        raise _unreadable(error.filename or source, error) from error


def _unreadable(path: object, error: OSError) -> FileError:
    if isinstance(error, FileNotFoundError):
        return FileError(f"{path}: there is no such file or folder.")
    return FileError(f"{path}: it cannot be read ({error.strerror or error}).")


def _in_folder(folder: Path) -> list[Path]:
    """Unpacking an archive often leaves its files one folder down."""
    inside = [path for path in sorted(folder.iterdir()) if not _is_clutter(path.name)]
    if found := _readable_kinds(inside):
        return found
    below = [path for inner in inside if inner.is_dir() for path in sorted(inner.iterdir())]
    if found := _readable_kinds([path for path in below if not _is_clutter(path.name)]):
        return found
    raise _no_matches(folder, [path.name for path in inside + below])


def _readable_kinds(paths: list[Path]) -> list[Path]:
    return [path for path in paths if path.suffix.lower() in (".json", ".zip") and not path.is_dir()]


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _is_zip(path: Path) -> bool:
    """By its first bytes, since an upload's name says little. A pipe can be read only once, so it is taken as JSON."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(2) == b"PK"
    except OSError:
        return False  # reading it will say why


def _no_matches(source: Path, names: list[str]) -> FileError:
    suffixes = {PurePosixPath(name).suffix.lower() for name in names}
    for suffix, kind in OLDER_FORMATS.items():
        if suffix in suffixes:
            return FileError(f"{source}: it holds {kind} files and no JSON. {USE_JSON}")
    if ".zip" in suffixes:
        return FileError(f"{source}: it holds other archives, not match files. Unpack it first.")
    return FileError(f"{source}: it holds no Cricsheet JSON files.")


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        raise _unreadable(path, error) from error
    if len(data) > MOST_FILE_BYTES:
        raise _too_large(str(path))
    return data


def _too_large(name: str) -> FileError:
    return FileError(f"{name}: it is larger than the limit of {MOST_FILE_BYTES // MEGABYTE} MB for one match.")


class _Archive(io.BufferedReader):
    """Refuses a vast index before `zipfile` builds an object for every line of it."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > MOST_INDEX_BYTES:
            raise FileError(f"{self.name}: it lists too many files; the limit is {MOST_ARCHIVE_FILES:,}.")
        return super().read(size)


def _in_zip(path: Path, file: _Archive, most_bytes: int) -> Iterator[MatchFile]:
    try:
        archive = zipfile.ZipFile(file)
    except _ZIP_FAULTS as error:
        raise FileError(f"{path}: the zip archive is damaged or cut short ({error}).") from error
    with archive:
        members = [member for member in archive.infolist() if _is_match(member.filename)]
        if not members:
            raise _no_matches(path, archive.namelist())
        _check_size(path, members, most_bytes)
        for member in sorted(members, key=lambda member: member.filename):
            name = f"{path}: {member.filename}"
            yield MatchFile(name, _id(member.filename), partial(_read_member, archive, member, name))


def _member_path(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/"))


def _id(name: str) -> str:
    """A file's name may hold bytes that are not text."""
    return _member_path(name).stem.encode(errors="replace").decode()


def _is_match(name: str) -> bool:
    return name.lower().endswith(".json") and not _is_clutter(_member_path(name).name)


def _check_size(path: Path, members: list[zipfile.ZipInfo], most_bytes: int) -> None:
    """The stated sizes can be trusted, since no more than that is ever unpacked."""
    if len(members) > MOST_ARCHIVE_FILES:
        raise FileError(f"{path}: it holds {len(members):,} files, past the limit of {MOST_ARCHIVE_FILES:,}.")
    size = sum(member.file_size for member in members)
    if size > MOST_FILE_BYTES and size > MOST_SWELLING * path.stat().st_size:
        raise FileError(
            f"{path}: it unpacks to {size / MEGABYTE:,.0f} MB, past the limit of {MOST_SWELLING} times its own size."
        )
    if size > most_bytes:
        raise FileError(
            f"{path}: it unpacks to {size / MEGABYTE:,.0f} MB, past the limit of {most_bytes / MEGABYTE:,.0f} MB."
        )


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    if member.file_size > MOST_FILE_BYTES:
        raise _too_large(name)
    if member.flag_bits & 1:
        raise FileError(f"{name}: it is protected by a password.")
    if member.compress_type not in _ZIP_METHODS:
        raise FileError(f"{name}: it is compressed by an unusual method. Zip it again in the ordinary way (deflate).")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _ZIP_FAULTS as error:
        raise FileError(f"{name}: the zip archive is damaged or cut short ({error}).") from error
