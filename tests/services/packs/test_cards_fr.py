"""The French cards' arithmetic, worked out from each prompt and never from its stored answer."""

import operator
import re
from itertools import pairwise, permutations, product

import pytest

from domain.mayage.pack import Card, Template
from tests.services.packs.entries import entries_of, series_of

ENTRIES = [entry for entry in entries_of("fr") if series_of(entry) is None]
TEMPLATES = {entry.key: entry for entry in ENTRIES if isinstance(entry, Template)}
CARDS = {entry.key: entry for entry in ENTRIES if isinstance(entry, Card)}
ANSWERED_IN_DIGITS = {
    key: card
    for key, card in CARDS.items()
    if not card.needs_game_master and card.answers[0][0].isdigit()
}

OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul}
BARE_SUM = re.compile(r"(?:Combien font|Calcule|le résultat de) (\d+) ([+−×]) (\d+)(?:\s\?|\.)$")
MISSING_TERM = re.compile(r"(\d+) ([+−×]) … = (\d+)$")
NUMBER_WORDS = {"deux": 2, "trois": 3, "seize": 16, "cinquante": 50}


def every_text():
    """The series' too."""
    entries = entries_of("fr")
    cards = [entry for entry in entries if isinstance(entry, Card)]
    answers = [text for card in cards for text in (*card.answers, *card.choices)]
    return [*(entry.prompt for entry in entries), *answers]


def only(values):
    (value,) = values
    return value


def steps_of(terms):
    return [after - before for before, after in pairwise(terms)]


def next_by_equal_steps(*terms):
    return terms[-1] + only(set(steps_of(terms)))


def next_by_growing_steps(*terms):
    return terms[-1] + next_by_equal_steps(*steps_of(terms))


def next_by_equal_ratios(*terms):
    return terms[-1] * only({after / before for before, after in pairwise(terms)})


def read_in_words(text):
    total = 0
    for word in re.split("[ -]", text):
        total = (total or 1) * 100 if word == "cent" else total + NUMBER_WORDS[word]
    return total


# Each takes the numbers of its prompt, in the order in which a child reads them.
FROM_THE_NUMBERS = {
    "numbers-04": lambda number: number + 1,
    "numbers-05": lambda number: number - 1,
    "numbers-06": lambda tens, units: 10 * tens + units,
    "numbers-09": lambda number: 2 * number,
    "numbers-10": lambda picked, eaten: picked - eaten,
    "numbers-11": lambda ducks, newcomers: ducks + newcomers,
    "numbers-12": lambda marbles, won, won_next: marbles + won + won_next,
    "numbers-17": lambda number: number / 2,
    "numbers-18": lambda hundreds, units: 100 * hundreds + units,
    "numbers-20": lambda number: number // 10 % 10,
    "numbers-22": lambda boxes, eggs: boxes * eggs,
    "numbers-23": lambda pages, read: pages - read,
    "numbers-24": lambda stickers, more: stickers + more,
    "numbers-30": lambda number: number / 2,
    "numbers-31": lambda hundreds, tens: 100 * hundreds + 10 * tens,
    "numbers-32": lambda number: number / 10,
    "numbers-34": lambda cherries, children: cherries / children,
    "numbers-35": lambda packets, pens, given: packets * pens - given,
    "numbers-36": lambda won, now: now - won,
    "numbers-t4": lambda hers, his: hers + his,
    "numbers-t6": lambda number: 2 * number,
    "numbers-t8": lambda aboard, leaving: aboard - leaving,
    "numbers-t10": lambda number: number / 2,
    "numbers-t12": lambda rows, lettuces: rows * lettuces,
    "shapes-08": lambda ribbon, cut: ribbon - cut,
    "shapes-16": lambda triangles: 3 * triangles,
    "shapes-19": lambda metres: 100 * metres,
    "shapes-21": lambda first, second: first + second,
    "shapes-23": lambda litres, cans: litres * cans,
    "shapes-31": lambda metres, centimetres: 100 * metres + centimetres,
    "shapes-32": lambda side: 4 * side,
    "shapes-33": lambda centimetres: 10 * centimetres,
    "shapes-34": lambda length: length / 2,
    "shapes-35": lambda kilograms, grams: 1000 * kilograms - grams,
    "shapes-t1": lambda first, second: first + second,
    "shapes-t2": lambda squares: 4 * squares,
    "shapes-t3": lambda metres: 100 * metres,
    "time-11": lambda age, years: age + years,
    "time-17": lambda weeks: 7 * weeks,
    "time-18": lambda hours: 60 * hours,
    "time-21": lambda start, end: end - start,
    "time-29": lambda hours, minutes: 60 * hours + minutes,
    "time-30": lambda minutes: 60 * minutes,
    "time-32": lambda h_in, min_in, h_out, min_out: 60 * (h_out - h_in) + min_out - min_in,
    "time-t1": lambda today, days: today + days,
    "time-t2": lambda departure, arrival: arrival - departure,
    "time-t3": lambda weeks: 7 * weeks,
    "logic-01": next_by_equal_steps,
    "logic-02": next_by_equal_steps,
    "logic-03": next_by_equal_steps,
    "logic-10": lambda low, high: only(range(low + 1, high)),
    "logic-13": next_by_equal_steps,
    "logic-14": next_by_equal_steps,
    "logic-19": lambda added, result: result - added,
    "logic-20": lambda hens, sheep: 2 * hens + 4 * sheep,
    "logic-23": lambda ahead, behind: ahead + 1 + behind,
    "logic-24": lambda start, forward, back: start + forward - back,
    "logic-25": next_by_equal_ratios,
    "logic-26": next_by_growing_steps,
    "logic-27": next_by_equal_steps,
    "logic-28": lambda added, result: (result - added) / 2,
    "logic-29": lambda jumpers, trousers: jumpers * trousers,
    "logic-30": lambda pears, plums: pears * plums,
    "logic-32": lambda pieces: pieces - 1,
    "logic-33": lambda *digits: max(100 * h + 10 * t + u for h, t, u in permutations(digits)),
    "logic-t1": lambda start, forward: start + forward,
    "logic-t2": lambda removed, left: left + removed,
    "logic-t3": lambda factor, result: result / factor,
    "umbrella-07": lambda bicycles: 2 * bicycles,
    "umbrella-22": lambda cats: 4 * cats,
    "umbrella-30": lambda heads, pancakes: heads * pancakes,
}

# Each takes the words between the prompt's guillemets.
FROM_THE_QUOTATION = {
    "numbers-07": read_in_words,
    "numbers-19": read_in_words,
    "words-03": lambda word: len(re.findall("[aeiou]+", word)),
    "umbrella-09": len,
    "umbrella-25": lambda word: word.count("a"),
}

# Each takes the numbers of one choice, then those of the prompt, and says if the choice is right.
FROM_THE_CHOICES = {
    "numbers-08": lambda choice: all(
        choice[0] >= int(other) for other in CARDS["numbers-08"].choices
    ),
    "numbers-21": lambda choice: choice[0] % 2 == 0,
    "numbers-33": lambda choice, low, high: low < choice[0] < high,
    "time-20": lambda choice, short, long: choice == [short] and long == 12,
    "time-25": lambda choice, hour, day: choice == [hour + day / 2],
    "time-26": lambda choice, hour, _next_hour, long: choice == [hour, 5 * long],
    "time-27": lambda choice, h, m, wait: choice == list(divmod(60 * h + m + wait, 60)),
}

PLAIN_FACTS = {
    "shapes-01": ("côtés a un triangle", "3"),
    "shapes-02": ("sommets a un rectangle", "4"),
    "shapes-14": ("angles droits a un carré", "4"),
    "shapes-17": ("faces a un cube", "6"),
    "shapes-20": ("hauteur d’une porte", "2 mètres"),
    "shapes-28": ("sommets a un cube", "8"),
    "shapes-29": ("arêtes a un pavé", "12"),
    "shapes-36": ("pèse une pomme", "150 grammes"),
    "time-01": ("dans une semaine", "7"),
    "time-06": ("saisons", "4"),
    "time-13": ("mois", "12"),
    "time-19": ("un jour entier", "24"),
    "time-24": ("brosser les dents", "2 minutes"),
    "time-28": ("un quart d’heure", "15"),
    "time-31": ("un siècle", "100"),
    "time-33": ("pas bissextile", "365"),
    "nature-13": ("pattes a une fourmi", "6"),
    "nature-25": ("pattes a une araignée", "8"),
    "nature-34": ("geler", "0 degré"),
    "body-04": ("orteils", "5"),
    "body-23": ("dormir par nuit", "10 heures"),
    "body-36": ("température habituelle", "37 degrés"),
    "umbrella-16": ("une douzaine", "12"),
    "umbrella-33": ("l’alphabet", "26"),
    "umbrella-34": ("bras a une pieuvre", "8"),
}
COMPUTED = sorted(ANSWERED_IN_DIGITS.keys() - FROM_THE_CHOICES.keys() - PLAIN_FACTS.keys())


def numbers_in(text):
    return [int(digits) for digits in re.findall(r"\d+", text.replace("et demie", "30"))]


def worked_out(card):
    if card.key in FROM_THE_NUMBERS:
        return FROM_THE_NUMBERS[card.key](*numbers_in(card.prompt))
    if card.key in FROM_THE_QUOTATION:
        return FROM_THE_QUOTATION[card.key](only(re.findall(r"«\s(.+?)\s»", card.prompt)))
    if found := BARE_SUM.search(card.prompt):
        left, sign, right = found.groups()
        return OPERATIONS[sign](int(left), int(right))
    if found := MISSING_TERM.search(card.prompt):
        left, sign, result = found.groups()
        return only(n for n in range(1000) if OPERATIONS[sign](int(left), n) == int(result))
    pytest.fail(f"Nothing works out {card.key}, and it is not a plain fact: {card.prompt}")


def every_draw_of(template):
    ranges = (range(low, high + 1) for low, high in (template.a, template.b))
    return [template.filled(a, b) for a, b in product(*ranges)]


@pytest.mark.parametrize("key", COMPUTED)
def test_a_number_card_holds_the_answer_that_its_prompt_leads_to(key):
    card = CARDS[key]

    assert [int(answer) for answer in card.answers] == [worked_out(card)]


@pytest.mark.parametrize("key", TEMPLATES)
def test_every_draw_of_a_template_holds_the_answer_that_its_prompt_leads_to(key):
    draws = every_draw_of(TEMPLATES[key])

    assert draws
    for card in draws:
        assert int(only(card.answers)) == worked_out(card), card.prompt
        assert 0 < worked_out(card) < 1000, card.prompt


@pytest.mark.parametrize("key", TEMPLATES)
def test_no_draw_of_a_template_puts_zero_or_one_before_a_plural(key):
    prompts = [card.prompt for card in every_draw_of(TEMPLATES[key])]

    assert [prompt for prompt in prompts if re.search(r"\b[01]\s\w+[sx]\b", prompt)] == []


@pytest.mark.parametrize("key", FROM_THE_CHOICES)
def test_the_answer_is_the_only_choice_that_fits_the_prompt(key):
    card, fits = CARDS[key], FROM_THE_CHOICES[key]

    fitting = [c for c in card.choices if fits(numbers_in(c), *numbers_in(card.prompt))]

    assert fitting == list(card.answers)


@pytest.mark.parametrize("key", PLAIN_FACTS)
def test_a_plain_fact_has_its_known_answer(key):
    subject, answer = PLAIN_FACTS[key]

    assert subject in CARDS[key].prompt
    assert CARDS[key].answers == (answer,)


def test_every_listed_calculation_belongs_to_a_card_that_is_computed():
    listed = FROM_THE_NUMBERS.keys() | FROM_THE_QUOTATION.keys()

    assert listed <= {*COMPUTED, *TEMPLATES}


def test_no_card_depends_on_how_france_or_belgium_says_seventy_and_ninety():
    regional = re.compile("(soixante|quatre-vingt)(-| et )(dix|[a-z]+ze)|septante|nonante")

    texts = every_text()

    assert [text for text in texts if regional.search(text.lower())] == []


def test_double_punctuation_and_guillemets_keep_their_no_break_spaces():
    badly_spaced = re.compile("(?<!\u00a0)[?!:;»]|«(?!\u00a0)|['\"]")

    texts = every_text()

    assert [text for text in texts if badly_spaced.search(text)] == []
