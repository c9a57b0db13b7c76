"""Every computed answer of a series, worked out again from what the child is shown."""

import calendar
import re
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import count, pairwise, permutations, product

import pytest

from services.packs.shipped import figure_for
from tests.services.packs.entries import entries_of, series_of

DAYS = {
    "en": list(calendar.day_name),
    "fr": ["lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche"],
}
MONTHS = {
    "en": list(calendar.month_name)[1:],
    "fr": re.findall(
        r"\w+",
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    ),
}
SHAPES = {
    "en": ["circle", "square", "triangle", "star"],
    "fr": ["un rond", "un carré", "un triangle", "une étoile"],
}
POLYGONS = {"triangle": 3, "pentagon": 5, "hexagon": 6, "octagon": 8}
COINS = {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000}


def numbers_in(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


def only(values):
    (value,) = set(values)
    return value


def search(fits):
    return only(number for number in range(1001) if fits(number))


def next_term(*terms):
    steps = [after - before for before, after in pairwise(terms)]
    return terms[-1] + (steps[0] if len(set(steps)) == 1 else next_term(*steps))


def minutes_between(hour, minute, end_hour, end_minute):
    start, end = (
        timedelta(hours=hour, minutes=minute),
        timedelta(hours=end_hour, minutes=end_minute),
    )
    return (end - start) / timedelta(minutes=1)


def total(*terms):
    return sum(terms)


def left(whole, part):
    return search(lambda rest: part + rest == whole)


def missing(part, whole):
    return left(whole, part)


def times(groups, each):
    return sum([each] * groups)


def shared(whole, groups):
    return search(lambda each: each * groups == whole)


# Each takes the numbers of its prompt, in the order in which a child reads them.
SUMS = {
    "numbers-add-small": total,
    "numbers-take-small": missing,
    "numbers-bonds": missing,
    "numbers-tens-ones": lambda tens, ones: int(f"{tens}{ones}"),
    "numbers-one-less": lambda number: left(number, 1),
    "numbers-biggest": max,
    "numbers-dots": times,
    "numbers-story-take": left,
    "numbers-add-tens": total,
    "numbers-take-tens": {"en": left, "fr": missing},
    "numbers-tables": times,
    "numbers-share": shared,
    "numbers-ten-more": total,
    "numbers-hundreds": lambda *digits: int("".join(map(str, digits))),
    "numbers-difference": left,
    "numbers-arrays": times,
    "numbers-add-hundreds": total,
    "numbers-take-hundreds": missing,
    "numbers-harder-tables": times,
    "numbers-divide": shared,
    "numbers-to-hundred": missing,
    "numbers-fraction-of": lambda above, below, whole: Fraction(above, below) * whole,
    "numbers-whole-tens": lambda sticks: len(range(10, sticks + 1, 10)),
    "numbers-two-steps": lambda groups, each, gone: left(times(groups, each), gone),
    "shapes-towers": left,
    "shapes-balance": total,
    "shapes-change": missing,
    "shapes-pouring": left,
    "shapes-perimeter": lambda length, width: total(length, width, length, width),
    "shapes-metres": lambda metres, centimetres: int(f"{metres}{centimetres:02}"),
    "shapes-millimetres": lambda centimetres, millimetres: int(f"{centimetres}{millimetres}"),
    "shapes-kilogram": lambda grams: left(1000, grams),
    "time-hours-later": total,
    "time-weeks-days": lambda weeks, days: timedelta(weeks=weeks, days=days).days,
    "time-minutes-left": left,
    "time-afternoon": {
        "en": lambda hour, *_: datetime.strptime(f"{hour} PM Z", "%I %p %z").hour,
        "fr": lambda hour: left(hour, 12),
    },
    "time-to-minutes": lambda hours, minutes: minutes_between(0, 0, hours, minutes),
    "time-elapsed": minutes_between,
    "logic-counting-on": next_term,
    "logic-between": lambda low, high: search(lambda number: low < number < high),
    "logic-hidden": left,
    "logic-board": left,
    "logic-steps": next_term,
    "logic-undo": lambda taken, result: search(lambda secret: secret - taken == result),
    "logic-queue": lambda everyone, ahead: search(lambda behind: ahead + 1 + behind == everyone),
    "logic-wheels": {
        "en": lambda bicycles, tricycles: times(bicycles, 2) + times(tricycles, 3),
        "fr": lambda ducks, goats: times(ducks, 2) + times(goats, 4),
    },
    "logic-big-steps": next_term,
    "logic-growing-steps": next_term,
    "logic-two-undo": lambda by, added, result: search(lambda n: n * by + added == result),
    "logic-smallest": lambda *digits: min(100 * h + 10 * t + u for h, t, u in permutations(digits)),
    "logic-choices": lambda one, other: len(list(product(range(one), range(other)))),
    "logic-sum-and-gap": lambda both, gap: search(lambda bigger: bigger + bigger - gap == both),
    "umbrella-dice": total,
    "umbrella-pairs": lambda animals: times(animals, 2),
    "umbrella-quick-dots": times,
    "umbrella-hands": lambda hands: times(hands, 5),
    "umbrella-halves": lambda whole: shared(whole, 2),
    "umbrella-add-nine": total,
    "umbrella-doubles": lambda number: times(2, number),
    "umbrella-spiders": {
        "en": lambda spiders: times(spiders, 8),
        "fr": lambda ants: times(ants, 6),
    },
    "umbrella-times-ten": lambda tens: times(tens, 10),
}
STEPS_IN_THE_CALENDAR = {
    "time-day-after": (DAYS, 1),
    "time-day-before": (DAYS, -1),
    "time-days-later": (DAYS, None),
    "time-month-after": (MONTHS, 1),
    "time-month-before": (MONTHS, -1),
}
COUNTED_BY_EAR = {"words-syllabes"}


def time_in(text):
    hour, *minutes = numbers_in(text)
    spoken = {"half past": 30, "quarter past": 15, "quarter to": -15}
    return (60 * hour + sum(minutes) + spoken.get(text.rstrip(" 0123456789"), 0)) % 720


def hundredths_in(text):
    whole, *rest = numbers_in(text)
    return 100 * whole + sum(rest) if re.search("[£€]", text) else whole


def next_shape(shapes):
    period = next(length for length in count(1) if shapes[length:] == shapes[:-length])
    assert len(shapes) >= 2 * period, "the pattern is shown twice"
    return shapes[-period]


def fits_the_figure(text, figure, language):
    """The description must tell the same, so what it says is checked too."""
    values, said = figure.values, figure.description
    match figure.kind:
        case "CLOCK":
            hour, *_, long_hand = numbers_in(said)
            assert (hour, long_hand * 5 % 60) == values
            return time_in(text) == (60 * hour + values[1]) % 720
        case "EUROS" | "POUNDS":
            assert tuple(map(hundredths_in, re.findall(r"£?\d+(?:\s€)?", said))) == values
            assert set(values) <= COINS
            return hundredths_in(text) == sum(values)
        case "RULER":
            assert tuple(numbers_in(said)) == values
            return numbers_in(text) == [len(range(*values))]
        case "FRACTION":
            coloured, white = numbers_in(said)
            assert (coloured, coloured + white) == values
            return Fraction(text) == Fraction(*values)
        case "PATTERN":
            names = [SHAPES[language][shape].split()[-1] for shape in values]
            assert re.findall(r"\w+", said)[3:] == names
            return text == SHAPES[language][next_shape(values)]
        case "DOTS":
            assert tuple(numbers_in(said)) == values
            return int(text) == times(*values)
    corners = len(re.findall(r"\b[A-H][,.]", said))
    assert corners == values[0]
    if text.isdigit():
        return int(text) == times(corners, only(numbers_in(figure.question) or [1]))
    return POLYGONS.get(re.sub("^un |(?<=gon)e$", "", text).replace("octo", "octa")) == corners


def worked_out(card, language):
    """None for a card that has nothing to compute."""
    series, numbers = series_of(card), numbers_in(card.prompt)
    if figure := figure_for(card.prompt):
        return only(text for text in card.choices if fits_the_figure(text, figure, language))
    if series in SUMS:
        solve = SUMS[series]
        return f"{float((solve[language] if isinstance(solve, dict) else solve)(*numbers)):g}"
    if series in STEPS_IN_THE_CALENDAR:
        names, step = STEPS_IN_THE_CALENDAR[series]
        start = only(index for index, name in enumerate(names[language]) if name in card.prompt)
        return names[language][(start + (step or only(numbers))) % len(names[language])]
    if series == "time-month-number":
        return MONTHS[language][only(numbers) - 1]
    if series == "time-roman":
        signs = [{"I": 1, "V": 5, "X": 10}[sign] for sign in card.prompt.split()[-1].rstrip("?")]
        return str(sum(-sign if sign < after else sign for sign, after in pairwise([*signs, 0])))
    if series == "words-dictionary":
        return min(card.choices)
    if series in ("umbrella-anagrams", "umbrella-anagrammes"):
        word = only(re.findall(r'["«]\s?(\w+)\s?["»]', card.prompt))
        return only(text for text in card.choices if sorted(text) == sorted(word))
    return None


@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_computed_answer_is_right_and_no_number_goes_unchecked(language):
    cards = [card for card in entries_of(language) if series_of(card)]

    expected = {card: worked_out(card, language) for card in cards}

    wrong = [card.key for card, answer in expected.items() if answer not in (None, *card.answers)]
    unchecked = {series_of(card) for card in cards if not card.choices and not expected[card]}
    numeric = {series_of(card) for card in cards if card.answers[0].isdigit()}
    assert wrong == []
    assert unchecked & numeric <= COUNTED_BY_EAR


def test_every_listed_calculation_belongs_to_a_series():
    shipped = {series_of(card) for language in ("fr", "en") for card in entries_of(language)}

    assert {*SUMS, *STEPS_IN_THE_CALENDAR} <= shipped
