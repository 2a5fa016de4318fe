"""A user's file as bytes and as text, within the stated limits."""

from pathlib import Path

from standards_crosswalk.errors import CrosswalkError

MAX_BYTES = 256_000_000  # For a file, and for a workbook once unpacked.
MAX_CELLS = 20_000_000
MAX_ROWS = 2_000_000

_UNREADABLE = {
    **dict.fromkeys([".xls", ".xlsb", ".ods", ".numbers"], "save it as .xlsx or CSV"),
    **dict.fromkeys([".pdf", ".doc", ".docx", ".htm", ".html"], "copy its table into a workbook"),
    **dict.fromkeys([".xml", ".rdf", ".ttl"], "download the JSON version"),
    **dict.fromkeys([".zip", ".gz"], "unpack it first"),
}


def read_bytes(path: Path, name: str) -> bytes:
    """Return a file's content. Messages call the file `name`."""
    if path.is_dir():
        raise CrosswalkError(f"{name}: this is a folder; name one file in it")
    if not path.exists():
        raise CrosswalkError(f"{name}: no such file; check its name and folder")
    if remedy := _UNREADABLE.get(path.suffix.lower()):
        raise CrosswalkError(f"{name}: {path.suffix} files cannot be read; {remedy}")
    check_limit(path.stat().st_size, MAX_BYTES, "bytes", name)
    with path.open("rb") as file:
        # A pipe has no size to ask for.
        content = file.read() if path.is_file() else file.read(MAX_BYTES + 1)
    check_limit(len(content), MAX_BYTES, "bytes", name)
    if not content:
        raise CrosswalkError(f"{name}: the file is empty; export or download it again")
    return content


def is_workbook(content: bytes, name: str) -> bool:
    """Tell a workbook by its suffix or, as downloads are often misnamed, by its first bytes."""
    return name.lower().endswith((".xlsx", ".xlsm")) or content.startswith(b"PK\x03\x04")


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    """Return text without a byte-order mark. `encoding` is None where users cannot set one."""
    try:
        return content.decode(encoding or "utf-8").removeprefix("\ufeff")
    except LookupError:
        raise CrosswalkError(f"{name}: '{encoding}' is no text encoding; try cp1252") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        setting = ", or set `encoding` (Excel on Windows writes cp1252 or utf-16)"
        raise CrosswalkError(
            f"{name}, line {line}: this is not {(encoding or 'utf-8').upper()} text; "
            f"save the file as UTF-8 ('CSV UTF-8' in Excel){setting if encoding else ''}"
        ) from None


def check_limit(amount: int, limit: int, unit: str, name: str) -> None:
    """Refuse a file that is past a limit."""
    if amount > limit:
        raise CrosswalkError(
            f"{name}: over the limit of {limit:,} {unit}; split it, or remove what is not needed"
        )
