"""How the results were made, in words that can be pasted into a study."""

from collections.abc import Mapping
from typing import Any

from standards_crosswalk.frameworks.wording import count
from standards_crosswalk.report.crosswalk import Crosswalk, framework_names
from standards_crosswalk.report.panel import Panel
from standards_crosswalk.report.words import decimal, series, subject_name
from standards_crosswalk.selection import SHORTLIST

Provenance = Mapping[str, Any]

PAPER = (
    "Camilli, “An NLP Crosswalk Between the Common Core State Standards and NAEP Item "
    "Specifications”"
)
_SELECTIONS = {
    "forest": "by permutation importance in a random forest (seed {seed})",
    "stepwise": "by forward stepwise selection with positive coefficients, in place of the "
    "original’s random forests",
}
_GRADES = {
    "same": "of its own grade",
    "at-or-below": "of its own grade or below",
    "any": "of every grade",
}


def crosswalk_methods(crosswalk: Crosswalk) -> list[str]:
    """Return a paragraph on the computation, and one on the panel if there is one."""
    provenance, standards, targets = crosswalk.provenance, crosswalk.standards, crosswalk.targets
    source, target = framework_names(provenance, crosswalk.name)
    reworded = sum(bool(row["official_text"]) for row in (*standards.values(), *targets.values()))
    sentences = [
        f"We mapped {count(len(standards), 'standard')} of {source} onto "
        f"{count(len(targets), 'target statement')} of {target}, {_tool(provenance)}.",
        f"We reworded {count(reworded, 'statement')} before the analysis." if reworded else "",
        f"Each standard was compared with the targets {_pool(provenance, crosswalk.name)}.",
        *_computation(provenance),
    ]
    paragraph = " ".join(filter(None, sentences))
    return [paragraph, _review(crosswalk.panel)] if crosswalk.panel else [paragraph]


def study_methods(provenance: Provenance) -> list[str]:
    crosswalks, frameworks = len(provenance["crosswalks"]), len(provenance["frameworks"])
    opening = (
        f"We made {count(crosswalks, 'crosswalk')} among {count(frameworks, 'framework')}, "
        f"{_tool(provenance)}. Each crosswalk’s own report says which grades were compared."
    )
    return [" ".join([opening, *_computation(provenance)])]


def record(provenance: Provenance) -> list[tuple[str, str]]:
    """Return the files and software that the results came from, as labels and values."""
    rows = []
    for name, each in provenance["frameworks"].items():
        facts = [each["file"], count(each["standards"], "statement")]
        facts += [f"SHA-256 {each['sha256']}"] if each["sha256"] else []
        facts += [f"edits SHA-256 {each['edits_sha256']}"] if each["edits_sha256"] else []
        rows.append((name, ", ".join(facts)))
    for name, each in provenance["decisions"].items():
        rows.append((name, f"{count(each['count'], 'decision')}, digest {each['digest']}"))
    model, versions = provenance["embedding"], provenance["versions"]
    revision = f", revision {model['revision']}" if model["revision"] else ""
    software = ", ".join(f"{name} {version}" for name, version in versions.items())
    return [*rows, ("Model", model["model"] + revision), ("Versions", software)]


def _tool(provenance: Provenance) -> str:
    version = provenance["versions"]["standards-crosswalk"]
    return f"using standards-crosswalk {version}, which follows {PAPER}"


def _pool(provenance: Provenance, crosswalk: str) -> str:
    settings = provenance["crosswalks"][crosswalk]
    grades, subjects = settings["grades"], settings["subjects"]
    if not isinstance(grades, str):
        pool = f"of the grades assigned to its own ({_pairs(grades)}; otherwise the same grade)"
    elif grades in _GRADES:
        pool = _GRADES[grades]
    else:
        pool = f"within {count(int(grades.removeprefix('within-')), 'grade')} of its own"
    if subjects:
        return f"{pool}, in the subjects assigned to its own ({_pairs(subjects)})"
    return f"{pool}, in the same subject"


def _pairs(mapping: Mapping[str, list[str]]) -> str:
    return "; ".join(f"{source} to {series(targets)}" for source, targets in mapping.items())


def _computation(provenance: Provenance) -> list[str]:
    model, selection = provenance["embedding"], provenance["selection"]
    details = [
        f"revision {model['revision'][:12]}" if model["revision"] else "",
        f"{model['dimensions']:,} dimensions" if model["dimensions"] else "",
        f"prompt “{model['prompt']}”" if model["prompt"] else "",
    ]
    detail = f" ({', '.join(filter(None, details))})" if any(details) else ""
    centering = ", centered on a fixed set of reference sentences," if model["center"] else ""
    method = _SELECTIONS[selection["method"]].format(**selection)
    return [
        f"Each statement was embedded with {model['model']}{detail}{centering} and scaled to unit "
        "length.",
        "With the embedding’s dimensions as cases, we picked up to "
        f"{count(selection['picks'], 'target')} for each standard from the {SHORTLIST} most "
        f"similar, {method}.",
        "The picks were entered in order into a least-squares regression without an intercept.",
        "A source domain’s weight is the sum of its standards’ R², and a target domain’s weight is "
        "the sum of the gains in R² that its targets brought.",
        "A separate model ranked the candidates for expert review, and rated each standard’s best "
        "candidate as a likely match, uncertain or no match.",
        "These figures measure similarity of wording, not alignment of content or rigor.",
    ]


def _review(panel: Panel) -> str:
    review = panel.whole
    sentences = [
        f"A panel of {len(review.panelists) - 1:,} judged pairs of standards and targets; "
        f"it has finished {review.finished:,} of {count(len(review.scope.standards), 'standard')}.",
        "A link counts as confirmed when all who judged it chose the same relation, or an "
        "adjudicator ruled on it.",
        f"Of {count(len(review.links), 'confirmed link')}, {review.single_votes:,} had a single "
        "judge.",
    ]
    for row in panel.agreement:
        if row["measure"] == "match" and not row["panelist_a"] and row["alpha"] is not None:
            low, high = decimal(row["alpha_low"]), decimal(row["alpha_high"])
            interval = "" if row["alpha_low"] is None else f"95% interval {low} to {high}; "
            sentences.append(
                f"Krippendorff’s alpha for whether a pair matches was {decimal(row['alpha'])} "
                f"({interval}{subject_name(row['subject'])}, {count(row['pairs'], 'pair')})."
            )
    return " ".join(sentences)
