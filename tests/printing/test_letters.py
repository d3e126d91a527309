import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bygones.core.drawing import svg
from bygones.core.drawing.style import SERIF, lettering
from bygones.printing.document import Document
from bygones.printing.letters import Letters

LETTERS = st.characters(exclude_categories=["Cc", "Cs", "Cn", "Zl", "Zp"])
NAMES = st.text(LETTERS, max_size=60).map(str.strip).filter(bool)


@pytest.mark.parametrize(
    ("name", "printed", "missing"),
    [
        ("Œuvre – “Café” €5", "Œuvre – “Café” €5", ""),
        ("Łódź Київ Αθήνα", "Łódź Київ Αθήνα", ""),
        ("Ḁ", "A", "Ḁ"),
        ("東京\u3000東", "__ _", "東京"),
        ("a\u200db", "ab", ""),
    ],
)
def test_a_letter_is_printed_bare_or_as_a_blank_and_is_reported(name, printed, missing):
    letters = Letters()
    assert (letters.printable(name), letters.missing) == (printed, missing)
    assert bool(letters.warning) == bool(missing)


@settings(max_examples=3, deadline=None)
@given(st.lists(NAMES, min_size=20, max_size=20))
def test_any_name_can_be_printed_and_only_its_own_letters_are_reported(names):
    document = Document("Kit", (210, 297), ink=False)
    document.add_page()
    for name in *names, "Ωμέγα Ж ḁ":
        document.paragraph(name, emphasis="I")
        document.place(document.read(lettering(SERIF, svg.fitted(0, 0, name, 14, 73, 2))), 9, 9)
    assert document.output().startswith(b"%PDF")
    assert set(document.letters.missing) <= set("".join(names) + "ḁ")
