"""A small study, and simulated panelists who fill in its packets as people do."""

import contextlib
import io
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pyarrow as pa
import yaml
from studies import write_csv

from standards_crosswalk.cli import main
from standards_crosswalk.plan import load_study
from standards_crosswalk.review.decisions import read_decisions
from standards_crosswalk.review.handout import Round, export_packets
from standards_crosswalk.review.packet import people
from standards_crosswalk.review.tables import review_tables
from standards_crosswalk.tables.results import Results

SOURCES = {
    "S1": "Add within 20.",
    "S2": "Tell time to the hour.",
    "S3": "Name plane shapes.",
}
TARGETS = {
    "T1": "Add and subtract whole numbers.",
    "T2": "Read a clock.",
    "T3": "Sort shapes by their sides.",
    "T4": "Count coins.",
    "T5": "Measure lengths.",
}


def standard(id, text, grade="1", domain="Number"):
    return {"id": id, "text": text, "grade": grade, "domain": domain, "subject": "math"}


class Bench:
    """A study whose suggestions need no model: each pool's first three ids, the third a pick."""

    def __init__(self, folder):
        self.folder = folder
        self.frameworks = {
            "state": [standard(*each) for each in SOURCES.items()],
            "test": [standard(*each) for each in TARGETS.items()],
        }
        self.crosswalks = [{"source": "state", "target": "test"}]
        self.decisions_file = folder / "review/decisions.csv"
        self.save()

    def save(self):
        for name, rows in self.frameworks.items():
            write_csv(self.folder / f"{name}.csv", rows)
        frameworks = {name: {"file": f"{name}.csv"} for name in self.frameworks}
        config = {"frameworks": frameworks, "crosswalks": self.crosswalks}
        (self.folder / "config").mkdir(exist_ok=True)
        (self.folder / "config/config.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")

    def revise(self, which, **fields):
        """Change one statement, or remove it if no field is given."""
        for rows in self.frameworks.values():
            rows[:] = [
                row | fields if row["id"] == which else row
                for row in rows
                if fields or row["id"] != which
            ]
        self.save()

    def add(self, framework, *fields, **named):
        self.frameworks[framework].append(standard(*fields, **named))
        self.save()

    def export(self, *panelists, adjudicator=None, **options):
        """Return the first person's packet, or None if there is nothing to ask."""
        study = load_study(self.folder)
        candidates = [
            {"crosswalk": crosswalk.name, "source_id": source.id, "target_id": id}
            | {"rank": rank, "score": 1 / rank}
            for crosswalk in study.crosswalks
            for cell in crosswalk.cells
            for source in cell.sources
            for rank, id in enumerate(sorted(target.id for target in cell.pool)[:3], start=1)
        ]
        matches = [row | {"step": 1} for row in candidates if row["rank"] == 3]
        results = Results(_tables(candidates=candidates, matches=matches), {})
        round = Round(people(panelists, adjudicator), **options)
        self.said = list(export_packets(study, results, round))
        return self.packet(f"{adjudicator}-adjudication" if adjudicator else panelists[0])

    def packet(self, name):
        path = self.folder / f"review/packets/{name}.xlsx"
        return Sheet(path) if path.exists() else None

    def command(self, *arguments, status=0):
        """Run `crosswalk review`, and return what it printed."""
        said = io.StringIO()
        with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
            assert main(["review", *map(str, arguments)]) == status, said.getvalue()
        return said.getvalue()

    def take(self, *arguments, status=0):
        files = [each.send() if isinstance(each, Sheet) else each for each in arguments]
        return self.command("import", *files, "--study", self.folder, status=status)

    def links(self, text, *options, name="team", status=0):
        path = self.folder / "links.csv"
        path.write_text(text, encoding="utf-8")
        return self.take("--links", path, "--panelist", name, *options, status=status)

    def decisions(self):
        return read_decisions(self.folder)

    def table(self, name):
        crosswalk = load_study(self.folder).crosswalks[0]
        sources = [source for cell in crosswalk.cells for source in cell.sources]
        statements = [
            each._asdict() | {"side": side}
            for side, members in (("source", sources), ("target", crosswalk.targets))
            for each in members
        ]
        targets = [
            {"subject": cell.subject, "grade": cell.grade, "target_id": target.id}
            for cell in crosswalk.cells
            for target in cell.pool
        ]
        tables = _tables(statements=statements, targets=targets)
        return review_tables(crosswalk.name, tables, self.decisions())[name].to_pylist()

    def reviewed(self, *columns):
        """Return these columns, by default relation and status, under keys such as "S1 T1"."""
        return {
            f"{row['source_id']} {row['target_id']}".strip(): ", ".join(
                row[column] for column in columns or ("relation", "status")
            )
            for row in self.table("reviewed")
        }


def _tables(**rows):
    return {name: pa.Table.from_pylist(each) for name, each in rows.items()}


class Sheet:
    """A packet's sheet `Review`, open in openpyxl."""

    def __init__(self, path):
        self.path = Path(path)
        self.book = openpyxl.load_workbook(path)
        self.sheet = self.book["Review"]

    def rows(self):
        headers = [cell.value for cell in self.sheet[1]]
        return [dict(zip(headers, row, strict=True)) for row in self.sheet.iter_rows(min_row=2)]

    def column(self, header):
        return [row[header].value for row in self.rows()]

    def pairs(self):
        pairs = zip(self.column("Source ID"), self.column("Target ID"), strict=True)
        return [f"{source} {target}" for source, target in pairs if target]

    def row(self, pair):
        """Return the row of "S1 T1", or for "S1" its row for another target."""
        source, _, target = pair.partition(" ")
        wanted = source, target or None
        return next(
            r for r in self.rows() if (r["Source ID"].value, r["Target ID"].value) == wanted
        )

    def fill(self, pair, relation=None, **cells):
        row = self.row(pair)
        for header, value in ({"relation": relation} | cells).items():
            row["Target ID" if header == "target" else header.capitalize()].value = value
        return self

    def append(self, source, target, relation):
        self.sheet.append([None])
        row = self.rows()[-1]
        row["Source ID"].value, row["Target ID"].value = source, target
        row["Relation"].value = relation
        return self

    def send(self):
        """Save under a new name, as mail programs do."""
        inbox = self.path.parents[2] / "inbox"
        inbox.mkdir(exist_ok=True)
        path = inbox / f"Re packet ({len(list(inbox.iterdir()))}).xlsx"
        self.book.save(path)
        return path


def resave_in_libreoffice(soffice, path, kind):
    """Open a file in LibreOffice, and save it over itself."""
    folder = path.parent / "libreoffice"
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    reading = ["--infilter=CSV:44,34,76,1,,1033,false,true"] if path.suffix == ".csv" else []
    command = [soffice, profile, "--headless", *reading, "--convert-to", kind, "--outdir", folder]
    subprocess.run([*command, path], check=True, capture_output=True)
    shutil.move(folder / path.name, path)
    return path
