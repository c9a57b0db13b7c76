import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.refusals import Refusal
from services.classes.checks import pupil_names
from services.classes.names import FullName, shortened
from services.classes.pictures import PICTURES


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Léa|Tom", "Léa|Tom"),
        ("Léa Dupont|Tom Durand", "Léa|Tom"),
        ("Dupont Léa|Kowalski Bartek", "Léa|Bartek"),
        ("DUPONT Léa|Tom DURAND|Roux, Zoé", "Léa|Tom|Zoé"),
        ("Léa Dupont|Léa Martin|Tom Martin", "Léa D.|Léa M.|Tom"),
        ("DUPONT Léa|DURAND Léa|MARTIN Léa", "Léa Dup.|Léa Dur.|Léa M."),
        ("Léa Dupont|Lea Martin", "Léa D.|Lea M."),
        ("Léa|Léa Martin", "Léa|Léa M."),
        ("Léa B.|Léa Ma.|Léa Mo.", "Léa B.|Léa Ma.|Léa Mo."),
        ("LE GALL Léa|LE GOFF Léa|LEROY Léa", "Léa Le Ga.|Léa Le Go.|Léa Ler."),
        ("Léa Roy|Léa Royer", "Léa Roy|Léa Roye."),
        ("Jean-Baptiste Roux|Marie Lou Petit|Jean Dupont", "Jean-Baptiste|Marie Lou|Jean"),
        ("de LA TOUR Anne Sophie|McDONALD Ewan|O'BRIEN Liam", "Anne Sophie|Ewan|Liam"),
        ("Benali, Sidi Ahmed|, Ana Paula", "Sidi Ahmed|Ana Paula"),
        ("Pupil 1|Pupil 10", "Pupil 1|Pupil 10"),
        ("  Zoe\u0301\u00a0 Roux 12/03/2019 ", "Zoé"),
    ],
)
def test_c3_a_name_keeps_only_what_tells_two_pupils_apart(typed, kept):
    assert pupil_names(typed.split("|")) == kept.split("|")


def test_a_newcomer_is_told_apart_from_what_was_kept_of_the_others():
    present = ["Léa", "Tom D.", "Tom M.", "Zoé"]
    new = ["Léa Martin", "Tom Dupont", "Léandre Roux"]
    assert pupil_names(new, present) == ["Léa M.", "Tom Du.", "Léandre"]


@pytest.mark.parametrize("typed", ["Tom D.", "tom D", "D., Tom"])
def test_c2_a_newcomer_who_differs_only_by_a_full_stop_is_refused(typed):
    assert pupil_names([typed], ["Tom D.", "Tom M."]).reason == "PUPIL_NAME_TAKEN"


def test_an_initial_keeps_its_full_stop():
    assert pupil_names(["Léa M.", "Léa Ma."]) == ["Léa M.", "Léa Ma."]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (["Léa", "léa"], "PUPIL_NAME_TAKEN"),
        (["Léa Dupont", "DUPONT Léa"], "PUPIL_NAME_TAKEN"),
        ([" "], "INVALID_PUPIL_NAME"),
        ([","], "INVALID_PUPIL_NAME"),
        (["L" * 41], "INVALID_PUPIL_NAME"),
        (["Léa " + "x" * 200], "INVALID_PUPIL_NAME"),
        ([f"Pupil {number}" for number in range(61)], "TOO_MANY_PUPILS"),
    ],
)
def test_c2_names_that_cannot_be_kept_are_refused(typed, reason):
    assert pupil_names(typed).reason == reason


@given(st.sets(st.text("abc", min_size=1, max_size=5), min_size=2, max_size=6))
def test_different_last_names_give_different_names_and_no_letter_to_spare(last_names):
    lasts = sorted(last_names)
    kept = [name[4:].rstrip(".") for name in shortened([FullName("Léa", it) for it in lasts])]
    assert len(set(kept)) == len(lasts)
    for last, part in zip(lasts, kept, strict=True):
        assert last.startswith(part)
        assert any(other != last and other.startswith(part[:-1]) for other in lasts)


@given(st.lists(st.text(max_size=12) | st.text("Aaé ,.-1İß", max_size=8), max_size=4))
def test_any_text_gives_printable_names_or_a_refusal(typed):
    found = pupil_names(typed)
    assert isinstance(found, Refusal) or (len(set(found)) == len(typed) and all(found))


def test_a_full_class_has_a_picture_for_each_pupil():
    assert len(set(PICTURES)) == 60
