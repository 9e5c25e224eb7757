"""Makes a large app from a real one, by adding renamed copies of all its classes and activities."""

import re
import struct
import zipfile
from collections.abc import Iterator
from pathlib import Path

STRING_POOL, START_ELEMENT, END_ELEMENT = 0x0001, 0x0102, 0x0103
STRING_VALUE = 3
MARKS = b"0123456789_$"


def multiply(apk: Path, times: int, out: Path) -> None:
    """The result is for static analysis only: its DEX files have stale checksums and unsorted tables."""
    with zipfile.ZipFile(apk) as source, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target:
        names = [name for name in source.namelist() if re.fullmatch(r"classes\d*\.dex", name)]
        files = [source.read(name) for name in names]
        defined = {name for dex in files for name in _defined(dex)}
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, _manifest(content, times) if name == "AndroidManifest.xml" else content)
        copies = (_copy(dex, defined, MARKS[copy]) for copy in range(times - 1) for dex in files)
        for number, dex in enumerate(copies, len(files) + 1):
            target.writestr(f"classes{number}.dex", dex)


def _word(data: bytes, at: int) -> int:
    return int.from_bytes(data[at : at + 4], "little")


def _type(dex: bytes, index: int) -> tuple[int, bytes]:
    """Where a type's descriptor is, and the descriptor."""
    at = _word(dex, _word(dex, 0x3C) + 4 * _word(dex, _word(dex, 0x44) + 4 * index))
    while dex[at] >= 0x80:
        at += 1
    return at + 1, dex[at + 1 : dex.index(0, at + 1)]


def _defined(dex: bytes) -> Iterator[bytes]:
    return (_type(dex, _word(dex, _word(dex, 0x64) + 32 * index))[1] for index in range(_word(dex, 0x60)))


def _copy(dex: bytes, defined: set[bytes], mark: int) -> bytes:
    """Moves each class to another package by changing the package's last letter, so that no offset moves."""
    copy = bytearray(dex)
    for index in range(_word(dex, 0x40)):
        at, name = _type(dex, index)
        if name in defined and b"/" in name:
            copy[at + name.rindex(b"/") - 1] = mark
    return bytes(copy)


def _chunks(xml: bytes) -> Iterator[tuple[int, bytes]]:
    at = 8
    while at < len(xml):
        yield _word(xml, at) & 0xFFFF, xml[at : at + _word(xml, at + 4)]
        at += _word(xml, at + 4)


def _strings(pool: bytes) -> list[str]:
    """Build tools write a manifest's strings as UTF-16."""
    starts = [_word(pool, 20) + _word(pool, 28 + 4 * index) for index in range(_word(pool, 8))]
    return [pool[at + 2 : at + 2 + 2 * (_word(pool, at) & 0xFFFF)].decode("utf-16-le") for at in starts]


def _pool(strings: list[str]) -> bytes:
    offsets, text = bytearray(), bytearray()
    for string in strings:
        offsets += struct.pack("<I", len(text))
        encoded = string.encode("utf-16-le")
        text += struct.pack("<H", len(encoded) // 2) + encoded + bytes(2)
    start = 28 + len(offsets)
    text += bytes(-len(text) % 4)
    return struct.pack("<HHIIIIII", STRING_POOL, 28, start + len(text), len(strings), 0, 0, start, 0) + offsets + text


def _manifest(xml: bytes, times: int) -> bytes:
    (_, pool), *chunks = _chunks(xml)
    strings, body = _strings(pool), bytearray()
    for kind, chunk in chunks:
        if kind == START_ELEMENT and strings[_word(chunk, 20)] == "activity":
            for mark in MARKS[: times - 1]:
                body += _renamed(chunk, strings, chr(mark)) + struct.pack("<HHI16x", END_ELEMENT, 16, 24)
        body += chunk
    content = _pool(strings) + body
    return struct.pack("<HHI", 3, 8, 8 + len(content)) + content


def _renamed(activity: bytes, strings: list[str], mark: str) -> bytes:
    copy = bytearray(activity)
    for at in range(36, len(activity), 20):
        if strings[_word(activity, at + 4)] == "name" and activity[at + 15] == STRING_VALUE:
            package, _, name = strings[_word(activity, at + 16)].rpartition(".")
            struct.pack_into("<I", copy, at + 16, len(strings))
            strings.append(f"{package[:-1]}{mark}.{name}")
    return bytes(copy)
