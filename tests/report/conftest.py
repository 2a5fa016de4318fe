import io
from pathlib import Path

import openpyxl
import pytest
from embedding_server import EmbeddingServer
from playwright.sync_api import expect, sync_playwright
from studies import ROOT, Study, many_grades, paper_frameworks, read_csv

from standards_crosswalk.config import Config
from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.frameworks.standard import Framework, Standard
from standards_crosswalk.plan import assemble_study
from standards_crosswalk.report import crosswalk_files
from standards_crosswalk.review.tables import review_tables
from standards_crosswalk.tables.merge import merge_tables
from standards_crosswalk.tables.provenance import provenance
from standards_crosswalk.tables.results import Results

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def _finding(source, picks, pool, status):
    """A pick's similarity is its place: 0.9, 0.8, and so on. Any other target's is -0.05."""
    texts = {target.id: target.text for target in pool}
    similarity = {id: 0.9 - 0.1 * place for place, id in enumerate(picks)}
    ranked = [*picks, *sorted(texts.keys() - picks.keys())][:10]
    return {
        "source_id": source.id,
        "matches": [
            {
                "target_id": id,
                "twin_ids": [twin for twin in texts if twin != id and texts[twin] == texts[id]],
                "importance": 1.0,
                "similarity": similarity[id],
                "r2": r2,
            }
            for id, r2 in picks.items()
        ],
        "candidates": [(id, -rank, similarity.get(id, -0.05)) for rank, id in enumerate(ranked)],
        "match_strength": 0.5,
        "status": status,
        "similarities": bytes(round(100 * similarity.get(id, -0.05)) % 256 for id in texts).hex(),
    }


@pytest.fixture(scope="session")
def results_of():
    """Make results from given picks, {source id: {target id: R² so far}}, by the real merge."""

    def make(sources, targets, picks, statuses={}, title="", **settings):  # noqa: B006
        config = Config(
            frameworks={"east": {"file": "east.csv"}, "west": {"file": "west.csv"}},
            crosswalks=[
                {"source": "east", "target": "west", "grades": settings.pop("grades", "same")}
            ],
            embedding={"provider": "openai", "model": "words"} | settings.pop("embedding", {}),
            **settings,
        )
        frameworks = {
            name: Framework(tuple(Standard(**row) for row in rows), title)
            for name, rows in (("east", sources), ("west", targets))
        }
        study = assemble_study(Path("nowhere"), config, frameworks)
        (only,) = study.crosswalks
        findings = {
            s.id: _finding(s, picks.get(s.id, {}), cell.pool, statuses.get(s.id, "likely"))
            for cell in only.cells
            for s in cell.sources
        }
        tables = merge_tables(only.name, only.cells, only.targets, findings)
        record = provenance(study, resolve_embedding(config.embedding, study.folder))
        return Results(tables | review_tables(only.name, tables, []), record)

    return make


@pytest.fixture(scope="session")
def printed_table(results_of):
    """The results that the paper prints as its Table 1."""
    picks = {
        row["source_id"]: {row[f"pick_{step}"]: float(row[f"r2_{step}"]) for step in (1, 2, 3)}
        for row in read_csv(ROOT / "resources/paper-table1.csv")
    }
    statuses = {"4.G.A.3": "no match", "4.MD.B.4": "uncertain", "4.OA.A.1": "uncertain"}
    return results_of(*paper_frameworks().values(), picks, statuses)


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """Write a crosswalk's report, and return its folder."""

    def save(results):
        folder = tmp_path_factory.mktemp("a report")
        for name, content in crosswalk_files(results, alone=True):
            (folder / name).write_bytes(content)
        return folder

    return save


@pytest.fixture(scope="session")
def sheets():
    """Read a workbook: each table as rows by header, and the summary as texts by label."""

    def read(path):
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()))
        tables = {"Summary": dict(reversed([*book["Summary"].values]))}  # A label's first row.
        for sheet in book.worksheets[1:]:
            headers, *rows = sheet.values
            tables[sheet.title] = [dict(zip(headers, row, strict=True)) for row in rows]
        return tables

    return read


@pytest.fixture(scope="session")
def two_crosswalks(tmp_path_factory):
    """A study that the command has run. One grade of east has an empty pool."""
    with EmbeddingServer() as server:
        study = Study(tmp_path_factory.mktemp("a study"), server, many_grades())
        study.run()
    return study


@pytest.fixture(scope="module")
def browser(program):
    path = program("chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Open a file. The test fails on a console message, an error, a dialog or a request."""
    faults, contexts = [], []

    def open_page(path, fragment="", **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        for event in ("console", "pageerror", "dialog", "requestfailed"):
            page.on(event, faults.append)
        page.on("request", lambda r: r.is_navigation_request() or faults.append(r))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
