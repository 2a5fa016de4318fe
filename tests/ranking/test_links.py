import pytest
import xlsxwriter

from standards_crosswalk.config import CrosswalkSettings
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.evaluation import read_links
from standards_crosswalk.frameworks.standard import Framework, Standard
from standards_crosswalk.plan.cells import plan_crosswalks

IDS = {
    "east": ["E.1", "E.2", "both"],
    "west": ["W.1", "both"],
    "naep": ["N1", "N2", "N 3, a", "-4"],
}
CROSSWALKS = list(
    plan_crosswalks(
        CrosswalkSettings(source=["east", "west"], target="naep"),
        {name: Framework(tuple(Standard(i, "text") for i in ids)) for name, ids in IDS.items()},
    )
)
HEADER = "source_id,target_id\n"


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "links.csv").write_text(content, encoding="utf-8")
        return read_links(tmp_path / "links.csv", CROSSWALKS, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "E.1,N1\nE.1,N2\nE.1,N1\nE.2,\n",
        HEADER + 'E.1,"N1, N2"\nE.2,none\n',
        HEADER + 'e.1 ,"n1\nn2"\n\nE.2,N/A\nE.1,\n',
        "\ufeffOur 2019 study\r\nTarget ID;Source ID;Note\r\nN1;E.1;x\r\nN2;E.1;\r\n;E.2;\r\n",
        "source,target,relation\nE.1,N1,exact\nE.1,N2,\nE.1,-4,Not aligned\nE.2,,no match\n",
    ],
)
def test_links_as_people_type_them_mean_the_same(read, content):
    assert read(content) == ({"east-to-naep": {"E.1": {"N1", "N2"}, "E.2": set()}}, [])


def test_an_id_may_hold_separators_or_be_escaped_for_a_spreadsheet(read):
    links = read(HEADER + 'E.1,"N 3, a"\nE.1,\'-4\n')
    assert links.by_crosswalk == {"east-to-naep": {"E.1": {"N 3, a", "-4"}}}


def test_a_workbook_serves(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "links.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["Source", "Target"])
        sheet.write_row(1, 0, ["W.1", "N2"])
    links = read_links(tmp_path / "links.xlsx", CROSSWALKS)
    assert links.by_crosswalk == {"west-to-naep": {"W.1": {"N2"}}}


def test_only_what_a_panel_settled_on_counts(read):
    links = read(
        "source_id,target_id,relation,status\n"
        "E.1,N1,overlap,adjudicated\nE.1,N2,not a match,agreed\nE.1,-4,,disputed\n"
        "E.2,,nothing matches,agreed\nE.2,gone,equivalent,stale\n"
    )
    assert links == ({"east-to-naep": {"E.1": {"N1"}, "E.2": set()}}, [])


def test_a_link_goes_to_each_crosswalk_that_has_its_ids_unless_one_is_named(read):
    assert list(read(HEADER + "both,N1").by_crosswalk) == ["east-to-naep", "west-to-naep"]
    assert list(read(HEADER + "both,N1", only="west-to-naep").by_crosswalk) == ["west-to-naep"]
    assert list(read(f"crosswalk,{HEADER}west-to-naep,both,N1").by_crosswalk) == ["west-to-naep"]


def test_an_unknown_id_is_named_and_never_taken_for_no_match(read):
    links, [notice] = read(HEADER + "E.1,N1\nE.2,N9\nE.9,N1\nE.1,N2; N8\n")
    assert links == {"east-to-naep": {"E.1": {"N1", "N2"}}}
    assert "3 rows with an id that is not in east-to-naep (E.2 to N9, E.9 to N1," in notice


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("source_id,code\nE.1,N1\n", "no 'target_id' column"),
        (HEADER, "it holds no links"),
        (HEADER + "E.1,\n", "it holds no links"),
        (HEADER + "E.1,N1\n,N2\n", "3: no source_id"),
        (HEADER + "N1,E.1\n", "swap the two headers"),
        (HEADER + "X,Y\n", "the first has 'X' and 'Y'; use ids such as 'E.1' and '-4'"),
        (f"crosswalk,{HEADER}old,E.1,N1\n", "'crosswalk' column never says east-to-naep"),
    ],
)
def test_a_file_that_cannot_be_scored_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(CrosswalkError, match=cause):
        read(content)


def test_a_mistyped_crosswalk_gets_a_suggestion(read):
    with pytest.raises(CrosswalkError, match="did you mean 'west-to-naep'"):
        read(HEADER + "W.1,N1", only="west-naep")
