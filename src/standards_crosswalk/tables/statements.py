"""The frameworks' statements, as a study's results recorded them."""

from collections import defaultdict

from standards_crosswalk.tables.results import Results
from standards_crosswalk.tables.schema import Row

Statements = dict[str, Row]  # Rows of the `statements` table, by id.


def statements_by_framework(results: Results) -> dict[str, Statements]:
    """Return each framework's statements once, however many crosswalks it is part of."""
    crosswalks = results.provenance["crosswalks"]
    frameworks: dict[str, Statements] = defaultdict(dict)
    for batch in results["statements"].to_batches():
        for row in batch.to_pylist():
            frameworks[crosswalks[row["crosswalk"]][row["side"]]].setdefault(row["id"], row)
    return dict(frameworks)


def official_text(statement: Row) -> str:
    """Return the published wording, which the study may have reworded for its comparison."""
    return str(statement["official_text"] or statement["text"])
