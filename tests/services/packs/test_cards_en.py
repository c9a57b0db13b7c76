"""Every sum on the English pack's single cards, worked out again from the numbers in its prompt."""

import operator
import re
from itertools import pairwise, permutations, product

import pytest

from domain.mayage.pack import AnswerKind, Card, Template
from tests.services.packs.entries import entries_of, series_of

ENTRIES = [entry for entry in entries_of("en") if series_of(entry) is None]
CARDS = {entry.key: entry for entry in ENTRIES if isinstance(entry, Card)}
TEMPLATES = {entry.key: entry for entry in ENTRIES if isinstance(entry, Template)}

BARE_SUM = re.compile(r"(?:Quick! )?What is (\d+) ([+−×÷]) (\d+)\?")
OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.truediv}
BARE_SUMS = [key for key, card in CARDS.items() if BARE_SUM.fullmatch(card.prompt)]


def numbers_in(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


def only(values):
    (value,) = set(values)
    return value


def steps(terms):
    return [after - before for before, after in pairwise(terms)]


def next_by_equal_steps(*terms):
    return terms[-1] + only(steps(terms))


def next_by_growing_steps(*terms):
    return terms[-1] + next_by_equal_steps(*steps(terms))


def next_by_equal_ratios(*terms):
    return terms[-1] * only(after / before for before, after in pairwise(terms))


def bare_sum(prompt):
    left, sign, right = BARE_SUM.fullmatch(prompt).groups()
    return OPERATIONS[sign](int(left), int(right))


def clock(hours, minutes):
    return "{}:{:02}".format(*divmod(hours * 60 + minutes, 60))


# Each takes the numbers of its prompt, in the order in which they appear.
PROBLEMS = {
    "numbers-05": lambda tens, ones: 10 * tens + ones,
    "numbers-06": lambda number: number + 1,
    "numbers-08": lambda shells, more: shells + more,
    "numbers-09": lambda ducks, gone: ducks - gone,
    "numbers-10": lambda grapes: grapes / 2,
    "numbers-11": lambda wheels, bicycles: wheels * bicycles,
    "numbers-18": lambda hundreds, tens, ones: 100 * hundreds + 10 * tens + ones,
    "numbers-19": lambda less, number: number - less,
    "numbers-21": lambda pages, read: pages - read,
    "numbers-22": lambda rows, beans: rows * beans,
    "numbers-23": lambda whole: whole / 2,
    "numbers-24": lambda one, other: one + other,
    "numbers-30": lambda hundreds, ones: 100 * hundreds + ones,
    "numbers-31": lambda number: number - 1,
    "numbers-32": lambda whole: whole / 4,
    "numbers-34": lambda packs, stickers, given: packs * stickers - given,
    "numbers-35": lambda seats, children: children / seats,
    "numbers-36": lambda passengers, off, on: passengers - off + on,
    "shapes-10": lambda red, blue: red - blue,
    "shapes-11": lambda height, growth: height + growth,
    "shapes-15": lambda triangles: 3 * triangles,
    "shapes-19": lambda metres: 100 * metres,
    "shapes-22": lambda litres, cans: litres * cans,
    "shapes-26": lambda length, width: 2 * (length + width),
    "shapes-30": lambda centimetres: 10 * centimetres,
    "shapes-31": lambda: 1000 / 2,
    "shapes-32": lambda metres, centimetres: 100 * metres + centimetres,
    "shapes-33": lambda litres, poured: 1000 * litres - poured,
    "time-11": lambda start, end: end - start,
    "time-12": lambda age, years: age + years,
    "time-16": lambda weeks: 7 * weeks,
    "time-17": lambda _hour: 12 / 2,
    "time-22": lambda: 60 / 2,
    "time-30": lambda numeral: 5 * numeral,
    "time-32": lambda minutes: 60 * minutes,
    "time-33": lambda hour, minute, end_hour, end: 60 * (end_hour - hour) + end - minute,
    "time-36": lambda hours, minutes: 60 * hours + minutes,
    "logic-01": next_by_equal_steps,
    "logic-02": next_by_equal_steps,
    "logic-10": lambda low, high: only(range(low + 1, high)),
    "logic-12": lambda ahead: ahead + 1,
    "logic-13": next_by_equal_steps,
    "logic-14": next_by_equal_steps,
    "logic-20": lambda ahead, behind: ahead + 1 + behind,
    "logic-21": lambda added, result: result - added,
    "logic-22": lambda low, high: only(n for n in range(low + 1, high) if n % 2 == 0),
    "logic-24": lambda kite, balls, kites: balls / kite * kites,
    "logic-25": next_by_equal_ratios,
    "logic-26": next_by_growing_steps,
    "logic-31": lambda *digits: max(100 * h + 10 * t + u for h, t, u in permutations(digits)),
    "logic-32": lambda added, result: (result - added) / 2,
    "logic-33": lambda hats, scarves: hats * scarves,
    "logic-34": lambda pieces: pieces - 1,
    "umbrella-03": lambda heads, eyes: heads * eyes,
    "umbrella-04": lambda balls, dropped: balls - dropped,
    "umbrella-06": lambda: len("rainbow"),
    "umbrella-13": next_by_equal_steps,
    "umbrella-16": lambda pairs: 2 * pairs,
    "umbrella-17": lambda cats, paws: cats * paws,
    "umbrella-25": next_by_equal_steps,
    "umbrella-30": lambda pirates, coins: coins / pirates,
    "umbrella-38": lambda hens, dogs: 2 * hens + 4 * dogs,
}

PLAIN_FACTS = {
    "words-13": ('syllables are there in "butterfly"', 3),
    "shapes-01": ("sides does a triangle", 3),
    "shapes-02": ("corners does a rectangle", 4),
    "shapes-13": ("sides does a hexagon", 6),
    "shapes-17": ("faces does a cube", 6),
    "shapes-24": ("quarter turns make one whole turn", 4),
    "shapes-25": ("sides does an octagon", 8),
    "shapes-28": ("edges does a cube", 12),
    "shapes-35": ("right angles are there inside a square", 4),
    "time-01": ("days are there in a week", 7),
    "time-05": ("months are there in a year", 12),
    "time-20": ("minutes are there in an hour", 60),
    "time-21": ("hours are there in a whole day", 24),
    "time-25": ("days are there in a leap year", 366),
    "time-35": ("years are there in a century", 100),
    "nature-13": ("legs does a spider", 8),
    "nature-14": ("legs does an ant", 6),
    "nature-35": ("degrees Celsius does water freeze", 0),
    "umbrella-37": ("arms does an octopus", 8),
}

# Each picks from the numbers that its card offers.
NUMBERS_TO_PICK = {
    "numbers-07": max,
    "numbers-12": lambda offered: only(n for n in offered if n % 2 == 0),
    "numbers-20": min,
    "logic-28": lambda offered: only(n for n in offered if n % 5),
}

PROBLEMS_WITH_CHOICES = {
    "time-08": lambda long, short: f"{short} o'clock" if long == 12 else None,
    "time-18": lambda long, short: f"quarter past {short}" if 5 * long == 15 else None,
    "time-24": lambda hour, hours: f"half past {hour + hours}",
    "time-29": lambda hour: clock(hour, -15),
    "time-34": lambda hour, minute, baking: clock(hour, minute + baking),
    "logic-27": lambda bead: ("red", "white", "blue")[(bead - 1) % 3],
}

# The templates that are not bare sums.
TEMPLATE_PROBLEMS = {
    "numbers-t3": lambda start, target: target - start,
    "numbers-t4": lambda number: 2 * number,
    "numbers-t5": lambda added, start: start + added,
    "numbers-t6": lambda whole: whole / 2,
    "numbers-t7": lambda times, number: times * number,
    "numbers-t8": lambda marbles, given: marbles - given,
    "numbers-t9": lambda sheep, goats: sheep + goats,
    "numbers-t10": lambda taken, start: start - taken,
    "numbers-t12": lambda cherries, bowls: cherries / bowls,
    "shapes-t1": lambda first, more: first + more,
    "shapes-t2": lambda length, cut: length - cut,
    "shapes-t3": lambda side: 4 * side,
    "time-t1": lambda age, older: age + older,
    "time-t2": lambda needed, spent: needed - spent,
    "time-t3": lambda weeks: 7 * weeks,
    "logic-t1": lambda buttons, seen: buttons - seen,
    "logic-t2": lambda taken, result: result + taken,
    "logic-t3": lambda factor, result: result / factor,
}


def stored_number(card):
    return int(only(card.answers))


def every_draw(template):
    ranges = (range(low, high + 1) for low, high in (template.a, template.b))
    return [template.filled(a, b) for a, b in product(*ranges)]


@pytest.mark.parametrize("key", BARE_SUMS)
def test_a_bare_sum_has_the_right_answer(key):
    card = CARDS[key]
    assert stored_number(card) == bare_sum(card.prompt)


@pytest.mark.parametrize("key", PROBLEMS)
def test_a_problem_has_the_answer_that_its_numbers_give(key):
    card = CARDS[key]
    assert stored_number(card) == PROBLEMS[key](*numbers_in(card.prompt))


@pytest.mark.parametrize("key", PLAIN_FACTS)
def test_a_plain_fact_has_its_known_answer(key):
    question, answer = PLAIN_FACTS[key]
    assert question in CARDS[key].prompt
    assert stored_number(CARDS[key]) == answer


@pytest.mark.parametrize("key", NUMBERS_TO_PICK)
def test_the_answer_is_the_one_offered_number_that_fits(key):
    card = CARDS[key]
    assert stored_number(card) == NUMBERS_TO_PICK[key](map(int, card.choices))


@pytest.mark.parametrize("key", PROBLEMS_WITH_CHOICES)
def test_a_problem_with_choices_has_the_answer_that_its_numbers_give(key):
    card = CARDS[key]
    assert card.answers == (PROBLEMS_WITH_CHOICES[key](*numbers_in(card.prompt)),)


def test_no_card_whose_answer_is_a_number_goes_unchecked():
    numeric = [
        key
        for key, card in CARDS.items()
        if card.kind is AnswerKind.NUMBER or card.answers[0].isdigit()
    ]
    assert sorted(numeric) == sorted([*BARE_SUMS, *PROBLEMS, *PLAIN_FACTS, *NUMBERS_TO_PICK])


@pytest.mark.parametrize("key", TEMPLATES)
def test_a_template_has_the_right_answer_at_every_draw(key):
    solve = TEMPLATE_PROBLEMS.get(key)
    cards = every_draw(TEMPLATES[key])
    assert cards
    for card in cards:
        expected = solve(*numbers_in(card.prompt)) if solve else bare_sum(card.prompt)
        assert stored_number(card) == expected, card.prompt


@pytest.mark.parametrize("key", TEMPLATES)
def test_a_template_never_draws_a_number_that_would_need_a_singular(key):
    shown = [n for card in every_draw(TEMPLATES[key]) for n in numbers_in(card.prompt)]
    assert min(shown) > 1


def test_no_template_can_draw_the_prompt_of_a_written_card():
    drawn = {card.prompt for template in TEMPLATES.values() for card in every_draw(template)}
    assert drawn & {card.prompt for card in CARDS.values()} == set()
