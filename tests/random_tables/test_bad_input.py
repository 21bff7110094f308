import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nightbany_tui.random_tables import limits
from nightbany_tui.random_tables.file_reader import read_tables
from nightbany_tui.random_tables.library import TableLibrary
from nightbany_tui.rules.dice import RandomDice
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import clean
from tests.engine.strategies import fuzzing
from tests.random_tables.reading import read, roll_on

FAULTS = {
    "quote.csv": ('1,a\n2,"b\n3,c', "line 2: A cell that starts with a quote"),
    "date.csv": ("d6,Sky\n02-Jan,sun\n3-6,rain", "line 2: “02-Jan” is a range"),
    "weight.csv": ("Sky,Weight\nsun,3\nrain,n/a", "line 3: A weight is a number, not “n/a”"),
    "syntax.json": ('{\n"name": ,\n}', "line 2: This isn't valid JSON"),
    "shape.json": ('{"name": "A", "results": [{"range": 3}]}', r"“A”.*results\[0\].range"),
    "deep.json": ("[" * 100_000, "nested at most 100 deep"),
    "binary.txt": (b"PK\x03\x04\0\0\0\0\xff\x81", "This isn't text"),
    "prose.md": ("Only a story.", "No table was found"),
    "huge.txt": (b"a" * (limits.MOST_BYTES + 1), "at most 10 MB"),
    "tall.txt": ("a\n" * (limits.MOST_ROWS + 1), "line 50001: .* 50,000 rows"),
    "wide.csv": ("1,a\n2,a\n3" + ",a" * limits.MOST_COLUMNS, "line 3: .* 100 columns"),
    "long.txt": ("a\n" + "b" * (limits.MOST_CHARACTERS + 1), "line 2: .* 20,000 characters"),
    "far.txt": ("1 a\n2-9999999 b", "line 1: .* up to 1,000,000"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_refusal_names_the_file_the_line_and_the_cause(tmp_path, name):
    content, cause = FAULTS[name]
    with pytest.raises(Refusal, match=f"{name}.*{cause}"):
        read(tmp_path, name, content)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(Refusal, match=r"gone\.md: .*(No such file|not found|cannot find)"):
        read_tables(tmp_path / "gone.md")
    with pytest.raises(Refusal, match="isn't a file"):
        read_tables(tmp_path)


def test_a_row_with_a_bad_key_is_named_and_the_rest_are_kept(tmp_path):
    [table] = read(tmp_path, "a.csv", "d4,Sky\n1,sun\n3-2,fog\n4,rain")
    assert table.notes[0] == "Line 3 is left out: “3-2” isn't a number or a range."
    assert len(table.rows) == 2


WORDS = [
    *("1", "2", "3", "0", "00", "1-3", "4-6", "11", "66", "-2", "12+", "2 or less", "1.", "2."),
    *("d6", "2d6", "d66", "d0", "4dF", "d66+1", "Weight", "Min", "Max", "Total", "a", "a ^2"),
    *("(0)", "[[a]]", "{a|{a}}", "`dice: 2[[#^x]]`", "^x", "---", "**", '"', "é\x1b", "", ""),
]
GRIDS = st.builds(
    lambda rows, start, gap: "\n".join(start * bool(row) + gap.join(row) for row in rows),
    st.lists(st.lists(st.sampled_from(WORDS), max_size=4), max_size=9),
    st.sampled_from(["", "", "|", "- ", "## "]),
    st.sampled_from([",", "|", " ", "\t"]),
)
FIELDS = ["results", "formula", "range", "weight", "name", "rows", "oracle_type", "min", "max"]
VALUES = st.recursive(
    st.none() | st.integers(-3, 9) | st.floats() | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner),
    max_leaves=12,
)
FILES = st.one_of(
    st.tuples(st.sampled_from(["a.md", "a.txt", "a.csv"]), GRIDS),
    st.tuples(st.sampled_from(["a.md", "a.txt", "a.csv", "a.json"]), st.text() | st.binary()),
    st.tuples(st.just("a.json"), VALUES.map(json.dumps)),
)


@fuzzing(300)
@given(FILES)
def test_any_input_gives_tables_that_roll_or_a_refusal(tmp_path, file):
    try:
        for table in read(tmp_path, *file):
            assert table.name and table.rows
            assert all(row.low <= row.high and row.text == clean(row.text) for row in table.rows)
            draw = roll_on(TableLibrary([]), table, RandomDice(1))
            assert table.row_for(draw.total)
    except Refusal as refusal:
        assert file[0] in str(refusal) or "leaves a gap" in str(refusal)
