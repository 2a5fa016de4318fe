"""What an export needs to know that results do not hold."""

import datetime
import re
from dataclasses import dataclass
from pathlib import Path

from standards_crosswalk.errors import CrosswalkError

ABSOLUTE_URI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:\S+")


@dataclass(frozen=True)
class ExportOptions:
    confirmed_only: bool = False
    base_uri: str = "urn:standards-crosswalk:"  # Of whatever has no identifier of its own.
    license: str = "https://w3id.org/sssom/license/unspecified"
    # CASE requires a date. Today's would make each export differ from the last.
    date: datetime.date = datetime.date(1970, 1, 1)
    cache: Path = Path("cache")

    def __post_init__(self) -> None:
        for name, uri in {"base URI": self.base_uri, "license": self.license}.items():
            if not ABSOLUTE_URI.fullmatch(uri):
                raise CrosswalkError(
                    f"the {name} '{uri}' is not an address; give one that starts with https://"
                )
