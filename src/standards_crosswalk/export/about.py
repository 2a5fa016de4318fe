"""What an export says of itself."""

from standards_crosswalk.frameworks.wording import listing
from standards_crosswalk.tables.results import Results

TOOL = "standards-crosswalk"


def title(results: Results) -> str:
    provenance = results.provenance
    return str(provenance["report"]["title"] or f"Crosswalk: {listing(provenance['crosswalks'])}")


def description(results: Results) -> str:
    provenance = results.provenance
    return (
        f"Made with {TOOL} {provenance['versions'][TOOL]}. Machine suggestions come from likeness "
        f"of wording ({provenance['embedding']['model']}, {provenance['selection']['method']} "
        "selection), and are marked apart from the relations that a panel confirmed."
    )
