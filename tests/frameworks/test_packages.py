"""CASE packages and ASN documents."""

import random

import pytest

from standards_crosswalk.frameworks import Standard
from standards_crosswalk.frameworks.outline import MAX_DEPTH

ASN = "http://asn.example/resources/"


def item(key, text, code=None, **properties):
    return {"identifier": key, "fullStatement": text, "humanCodingScheme": code, **properties}


def package(items, links):
    """Build a CFPackage from links written as "child>parent"."""
    return {
        "CFDocument": {"identifier": "doc", "uri": "urn:doc", "title": "Mathematics (2020)"},
        "CFItems": items,
        "CFAssociations": [
            {
                "associationType": "isChildOf",
                "originNodeURI": {"identifier": child},
                "destinationNodeURI": {"identifier": parent},
            }
            for child, parent in (link.split(">") for link in links.split())
        ],
    }


def fractions():
    items = [
        item("grade", "Grade 4", educationLevel=["04"]),
        item("strand", "Fractions"),
        item("stem", "Know sums:", "4.NF.3"),
        item("b", "Split it.", "4.NF.3b"),
        item("a", "Join <i>them</i>.", "4.NF.3a", uri="urn:a"),
        item("uncoded", "Compare.", educationLevel=["04", "05"]),
    ]
    return package(items, "grade>doc strand>grade stem>strand a>stem b>stem uncoded>strand")


def test_leaves_inherit_their_grade_domain_subject_and_context(read):
    framework = read(fractions())
    context = "Grade 4 > Fractions > Know sums:"
    assert framework.standards[1] == Standard(
        "4.NF.3a", "Join them.", "Fractions", "4", "Mathematics", context, "a", "urn:a"
    )
    assert read.fields(fractions(), "id grade") == ["4.NF.3b|4", "4.NF.3a|4", "uncoded|4-5"]
    assert (framework.title, framework.guid, framework.uri) == (
        "Mathematics (2020)",
        "doc",
        "urn:doc",
    )
    assert framework.notices == ()


def test_level_standard_counts_a_standard_and_its_parts_once(read):
    assert read.fields(fractions(), "id text context", level="standard") == [
        "4.NF.3|Know sums: Join them. Split it.|Grade 4 > Fractions",
        "uncoded|Compare.|Grade 4 > Fractions",
    ]


@pytest.mark.parametrize("level", ["leaf", "standard"])
@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_items_and_links_does_not_matter(read, level, seed):
    shuffled = fractions()
    for members in (shuffled["CFItems"], shuffled["CFAssociations"]):
        random.Random(seed).shuffle(members)
    assert set(read(shuffled, level=level).standards) == set(
        read(fractions(), level=level).standards
    )


def test_sequence_numbers_give_the_order(read):
    content = package([item("a", "Add."), item("b", "Check.")], "a>doc b>doc")
    for link, number in zip(content["CFAssociations"], [10, 9], strict=True):
        link["sequenceNumber"] = number
    assert read.fields(content, "id") == ["b", "a"]


def test_links_may_name_their_ends_by_uri_or_in_capitals(read):
    content = package([item("n", "Number", uri="urn:n"), item("a", "Add.")], "N>DOC A>n")
    content["CFAssociations"][1]["destinationNodeURI"] = "urn:n"
    assert read.fields(content, "id domain") == ["a|Number"]


def test_an_item_under_two_grades_is_one_standard_of_both(read):
    items = [item("g3", "Grade 3"), item("g4", "Grade 4"), item("a", "Add.")]
    assert read.fields(package(items, "a>g3 a>g4"), "id grade") == ["a|3-4"]


def test_a_repeated_code_gives_way_to_the_items_identifiers(read):
    items = [item("x", "Add.", "1"), item("y", "Check.", "1"), item("z", "Draw.", "2")]
    assert read.fields(package(items, "x>doc y>doc z>doc"), "id") == ["x", "y", "2"]


def test_different_items_with_one_identifier_are_both_kept(read):
    content = package([item("x", "Add."), item("x", "Check."), item("x", "Add.")], "x>doc")
    assert len(set(read.fields(content, "id"))) == len(read(content).standards) == 2


@pytest.mark.parametrize(
    ("links", "compared", "notice"),
    [
        ("n>doc a>n n>a", ["a"], "ignored 1 link by which an item would be its own ancestor"),
        ("n>doc a>n a>a", ["a"], "would be its own ancestor, at a"),
        ("n>gone a>n gone>a", ["a"], "ignored 2 isChildOf links to items outside the package"),
        ("", ["n", "a"], "no item is linked to a parent"),
    ],
)
def test_faulty_links_lose_no_leaf_and_are_noticed(read, links, compared, notice):
    content = package([item("n", "Number"), item("a", "Add.")], links)
    assert read.fields(content, "id") == compared
    assert notice in read(content).notices[0]


@pytest.mark.parametrize(
    ("child", "notice"),
    [
        (item("e", "2 + 2", CFItemTypeURI={"title": "Example"}), "1 statement of type example"),
        (item("e", None), "skipped 1 item with no text: e"),
    ],
)
def test_an_example_or_empty_item_does_not_displace_its_standard(read, child, notice):
    content = package([item("a", "Add."), child], "a>doc e>a")
    assert read.fields(content, "id") == ["a"]
    assert notice in read(content).notices[0]


def test_a_heading_over_the_whole_document_is_no_domain(read):
    items = [item("all", "State Standards of 2020"), item("n", "Number"), item("a", "Add.")]
    assert read.fields(package(items, "all>doc n>all a>n"), "domain") == ["Number"]


def test_settings_name_the_items_properties(read):
    content = fractions()
    content["CFItems"][2] |= {"CFItemType": "Standard", "notes": "Short."}
    settings = {"where": {"CFItemType": "Standard"}, "columns": {"context": "notes"}}
    assert read.fields(content, "id context", **settings) == ["4.NF.3|Short. > Grade 4 > Fractions"]
    assert read.fields(content, "id", where={"grade": "4-5"}) == ["uncoded"]
    assert "did you mean 'CFItemType'?" in read.refusal(content, where={"ItemType": "Standard"})


def test_nesting_is_read_up_to_its_limit_and_refused_beyond(read):
    def chain(depth):
        links = " ".join(f"{n + 1}>{n}" for n in range(depth - 1))
        return package([item(str(n), "Add.") for n in range(depth)], links)

    assert read.fields(chain(MAX_DEPTH), "id") == [str(MAX_DEPTH - 1)]
    assert "nested past the limit of 100 levels" in read.refusal(chain(5000))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"CFDocuments": []}, "no CASE package"),
        ([fractions(), fractions()], "no CASE package"),
        ({"CFPackageURI": {}}, "no CFItems; download the whole CFPackage"),
        ('{"CFItems": [', "not valid JSON"),
    ],
)
def test_other_json_is_refused(read, content, message):
    assert message in read.refusal(content)


def test_flat_and_nested_asn_give_the_same_standards(read):
    def resource(**properties):
        return {f"http://purl.org/x#{name}": [{"value": properties[name]}] for name in properties}

    math, kindergarten = "http://purl.org/ASNTopic/math", "http://purl.org/ASNEducationLevel/K"
    flat = {
        ASN + "S2": resource(description="Count.", statementNotation="K.1"),
        ASN + "D1": resource(type="http://x/StandardDocument", description="All.", subject=math),
        ASN + "S1": resource(
            description="Number", hasChild=ASN + "S2", educationLevel=kindergarten
        ),
    }
    leaf = {"id": ASN + "S2", "text": "Count.", "asn_statementNotation": "K.1"}
    strand = {
        "id": ASN + "S1",
        "dcterms_description": {"literal": "Number"},
        "dcterms_educationLevel": [{"uri": kindergarten}],
        "dcterms_subject": {"uri": math},
        "children": [leaf],
    }
    expected = Standard("K.1", "Count.", "Number", "K", "Mathematics", "Number", uri=ASN + "S2")
    assert read(flat).standards == read([strand]).standards == (expected,)


def test_a_list_of_records_is_read_as_a_table(read):
    assert read.fields([{"code": "A1", "statement": "Add."}], "id text") == ["A1|Add."]
