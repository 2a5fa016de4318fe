"""The pages: each is one file that works offline."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from standards_crosswalk.frameworks.wording import count
from standards_crosswalk.report import charts, methods, panel, words
from standards_crosswalk.report.answer import answer
from standards_crosswalk.report.crosswalk import OVERUSE_FACTOR, OVERUSE_PICKS, Crosswalk
from standards_crosswalk.report.overview import FOLDER, Overview
from standards_crosswalk.report.page_data import REWORDED, page_data
from standards_crosswalk.tables.balance import BALANCE_MARK, RANGE_MARK
from standards_crosswalk.tables.findings import EMPTY_POOL

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
_TEMPLATES.filters |= {
    "counted": count,
    "decimal": words.decimal,
    "number": "{:,}".format,
    "percent": words.percent,
}
_TEMPLATES.globals |= {
    "answer": answer,
    "charts": charts,
    "outcomes": panel,
    "words": words,
    "BALANCE_MARK": BALANCE_MARK,
    "EMPTY_POOL": EMPTY_POOL,
    "FOLDER": FOLDER,
    "OVERUSE_FACTOR": OVERUSE_FACTOR,
    "OVERUSE_PICKS": OVERUSE_PICKS,
    "RANGE_MARK": RANGE_MARK,
    "REWORDED": REWORDED,
}


def crosswalk_page(crosswalk: Crosswalk) -> bytes:
    page = _TEMPLATES.get_template("crosswalk.html").render(
        title=crosswalk.title,
        crosswalk=crosswalk,
        scopes=crosswalk.scopes,
        panel=crosswalk.panel,
        data=page_data(crosswalk),
        methods=methods.crosswalk_methods(crosswalk),
        record=methods.record(crosswalk.provenance),
    )
    return page.encode()


def overview_page(overview: Overview) -> bytes:
    page = _TEMPLATES.get_template("overview.html").render(
        title=overview.title,
        overview=overview,
        methods=methods.study_methods(overview.provenance),
        record=methods.record(overview.provenance),
    )
    return page.encode()
