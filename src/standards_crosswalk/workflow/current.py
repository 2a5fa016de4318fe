"""Results that still answer to the study's files, for commands that hand them on."""

from typing import TYPE_CHECKING

from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import digest
from standards_crosswalk.plan import Study
from standards_crosswalk.review.decisions import by_crosswalk, read_decisions
from standards_crosswalk.tables.provenance import provenance

if TYPE_CHECKING:
    from standards_crosswalk.tables.results import Results

_INPUTS = {
    "frameworks": "a framework",
    "crosswalks": "the list of crosswalks",
    "embedding": "the embedding settings",
    "selection": "the selection settings",
    "decisions": "the panel's decisions",
}


def current_results(study: Study, *, decisions: bool = True) -> "Results":
    """Return the study's results, or refuse if anything that they came from has changed.

    A caller that reads the panel's decisions for itself passes `decisions=False`.
    """
    from standards_crosswalk.tables.results import read_results

    results = read_results(study.folder / "results")
    embedding = resolve_embedding(study.config.embedding, study.folder)
    now = provenance(
        study, embedding, by_crosswalk(read_decisions(study.folder) if decisions else [])
    )
    for section, name in _INPUTS.items():
        changed = digest(now[section]) != digest(results.provenance.get(section))
        if changed and (decisions or section != "decisions"):
            raise CrosswalkError(
                f"{study.folder / 'results'}: {name} changed after these results were made; "
                "run 'crosswalk run' first"
            )
    return results
