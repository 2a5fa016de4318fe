import pytest
from studies import paper_frameworks

import standards_crosswalk as sc


@pytest.fixture
def results_of(tmp_path, server):
    """Map two tables, or else the paper's, in this process."""

    def run(source=None, target=None, names=("ccss", "naep"), **settings):
        ccss, naep = paper_frameworks().values()
        return sc.crosswalk(
            source or ccss,
            target or naep,
            names=names,
            embedding={"provider": "openai", "model": "words", "base_url": server.url},
            selection={"method": "stepwise"},
            folder=tmp_path,
            **settings,
        )

    return run


@pytest.fixture
def awkward():
    """Ids and texts that break a careless CURIE, TSV, CSV or JSON file."""
    texts = {
        "4 NF 1": 'Compare "unit"\tfractions, # of parts; x < 3',
        "a:b|c=d": "=SUM(A1) of whole numbers and decimals",
        "é/数学#1": "Mesurer l’aire d’un carré \\ </script>",
        "=1+1": "-3 is less than zero on a number line",
        "50%20off": "# Estimate percents of a quantity",
    }
    return [{"id": id, "text": text} for id, text in texts.items()]
