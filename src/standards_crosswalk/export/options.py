"""What an export needs to know that results do not hold."""

import datetime
import re
from dataclasses import dataclass
from pathlib import Path

from standards_crosswalk.errors import CrosswalkError


@dataclass(frozen=True)
class ExportOptions:
    confirmed_only: bool = False
    # For whatever has no identifier of its own. Nobody can register a name under .invalid.
    base_uri: str = "https://standards-crosswalk.invalid/"
    license: str = "https://w3id.org/sssom/license/unspecified"
    # CASE requires a date. Today's would make each export differ from the last.
    date: datetime.date = datetime.date(1970, 1, 1)
    cache: Path = Path("cache")

    def __post_init__(self) -> None:
        for name, uri in {"base URI": self.base_uri, "license": self.license}.items():
            if not re.fullmatch(r"https?://[!-~]+", uri):
                raise CrosswalkError(
                    f"the {name} '{uri}' is not an address; write it like https://example.org/ohio"
                )
