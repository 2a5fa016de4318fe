import json
from pathlib import Path

import openpyxl
import pytest

from standards_crosswalk.config import FrameworkSettings
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks import read_framework


class Reader:
    """Saves lines as CSV, a dict as JSON, and bytes as they are, and reads the file."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, content, **settings):
        return read_framework(FrameworkSettings(file=self._saved(content), **settings), self.folder)

    def fields(self, content, names, **settings):
        """Return the named fields of each standard, joined by bars."""
        standards = self(content, **settings).standards
        return ["|".join(getattr(each, name) for name in names.split()) for each in standards]

    def refusal(self, content, **settings):
        with pytest.raises(CrosswalkError) as refused:
            self(content, **settings)
        return str(refused.value)

    def _saved(self, content):
        if isinstance(content, Path):
            return content
        if isinstance(content, openpyxl.Workbook):
            content.save(self.folder / "s.xlsx")
            return "s.xlsx"
        if isinstance(content, dict | list):
            (self.folder / "s.json").write_text(json.dumps(content), encoding="utf-8")
            return "s.json"
        if isinstance(content, str):
            content = "\n".join(line.strip(" ") for line in content.strip().split("\n")).encode()
        (self.folder / "s.csv").write_bytes(content)
        return "s.csv"


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)
