"""Handing a file, or rows in memory, to the reader of its format."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.cells import Sheet, cell_text
from standards_crosswalk.frameworks.contents import (
    MAX_CELLS,
    check_limit,
    decode,
    is_workbook,
    read_bytes,
)
from standards_crosswalk.frameworks.delimited import read_delimited
from standards_crosswalk.frameworks.draft import Draft
from standards_crosswalk.frameworks.packages.asn import (
    is_flat_asn,
    is_nested_asn,
    read_flat_asn,
    read_nested_asn,
)
from standards_crosswalk.frameworks.packages.case import read_case
from standards_crosswalk.frameworks.packages.items import records
from standards_crosswalk.frameworks.tabular.reader import read_tabular
from standards_crosswalk.frameworks.tabular.table import header_test

MAX_JSON_DEPTH = 200  # The parser's own limit.


def read_file(path: Path, draft: Draft) -> None:
    """Add a file's entries to the draft."""
    content = read_bytes(path, draft.name)
    if is_workbook(content, draft.name):
        from standards_crosswalk.frameworks.workbook import read_workbook

        read_tabular(read_workbook(content, draft.name), draft)
        return
    text = decode(content, draft.name, draft.settings.encoding)
    # A CASE server's download has no suffix.
    if path.suffix.lower() == ".json" or re.match(r'\s*(\[\s*)?\{\s*"', text):
        _read_json(text, draft)
    else:
        read_tabular([read_delimited(text, draft.name, header_test(draft.settings))], draft)


def read_rows(rows: Iterable[Mapping[str, object]], draft: Draft) -> None:
    """Add rows to the draft, as if their keys were the header of a file."""
    rows = list(rows)
    if not all(isinstance(row, Mapping) for row in rows):
        raise CrosswalkError(
            f"{draft.name}: each row must map column names, such as text, to values"
        )
    if rows:
        header = list(dict.fromkeys(key for row in rows for key in row))
        check_limit(len(header) * len(rows), MAX_CELLS, "cells", draft.name)
        cells = [[cell_text(row.get(key)) for key in header] for row in rows]
        table = [list(map(cell_text, header)), *cells]
        read_tabular([Sheet("", table, range(len(table)), f"{draft.name}, row")], draft)


def _read_json(text: str, draft: Draft) -> None:
    if draft.settings.sheet:
        raise CrosswalkError(f"{draft.name}: only a workbook has sheets; remove `sheet`")
    data = _parse(text, draft.name)
    members = list(records(data))
    whole = members[0] if len(members) == 1 else {}
    whole = next(records(whole.get("CFPackage")), whole)
    if whole.keys() & {"CFItems", "CFDocument", "CFPackageURI"}:
        read_case(whole, draft)
    elif is_flat_asn(whole):
        read_flat_asn(whole, draft)
    elif is_nested_asn(members):
        read_nested_asn(members, draft)
    elif isinstance(data, list) and not any("CFItems" in member for member in members):
        read_rows(data, draft)
    else:
        raise CrosswalkError(
            f"{draft.name}: this JSON is no CASE package (with CFItems), ASN document or list of "
            "records; download the framework's CFPackage"
        )


def _parse(text: str, name: str) -> Any:
    try:
        return from_json(text)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise CrosswalkError(
                f"{name}: nested past the limit of {MAX_JSON_DEPTH} levels; download it again"
            ) from None
        raise CrosswalkError(
            f"{name}: not valid JSON ({error}); mend it there, or download the file again"
        ) from None
