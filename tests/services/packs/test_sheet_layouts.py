"""The shapes that quiz sheets come in."""

from string import Formatter

import pytest

from services.packs.sheets import Layout, read_sheet
from services.packs.sheets.messages import files, rows, warnings
from services.packs.sheets.remarks import Message, Words

BARKS = ("Who barks?", "a dog", ["a cat", "a hen"])


def cards(text, layout=None):
    sheet = read_sheet(text.encode(), layout)
    assert sheet.problems == ()
    return [
        (card.prompt, " | ".join(card.answers), sorted({*card.choices} - {*card.answers}))
        for card in (entry.card for entry in sheet.cards)
    ]


def answers(text):
    return [answer for _, answer, _ in cards(text)]


def problems(text):
    return [(problem.row, problem.code) for problem in read_sheet(text.encode()).problems]


def warned(text):
    return [(warning.row, warning.code) for warning in read_sheet(text.encode()).warnings]


SHAPES = {
    "letters": "Question;A;B;C;D;Answer\nWho barks?;a cat;a dog;a hen;;B",
    "letters, and the text": "Question;A;B;C;Answer\nWho barks?;a cat;a dog;a hen;A dog.",
    "letter and text": "Question;A);B);C);Solution\nWho barks?;a cat;a dog;a hen;b) a dog",
    "advice with no dash": "Question max 95;Answer 1 max 60;Answer 2 max 60;Answer 3;Correct\n"
    "Who barks?;a cat;a dog;a hen;2",
    "numbers": "Question;1;2;3;Correct\nWho barks?;a cat;a dog;a hen;2",
    "identifiers": "questionText;optionA;option_b;Option C;correctAnswer\n"
    "Who barks?;a cat;a dog;a hen;Option B",
    "out of order": "Correct;Choice 2;Choice 3;Choice 1;Question\n2;a dog;a hen;a cat;Who barks?",
    "in one cell": "Question;Choices;Answer\nWho barks?;a cat | a dog | a hen;a dog",
    "French": "N°;Énoncé;Proposition 1;Proposition 2;Proposition 3;N° de la bonne réponse\n"
    "1;Who barks?;a cat;a dog;a hen;2",
    "French letters": "Question;Réponse A;Réponse B;Réponse C;Bonne réponse\n"
    "Who barks?;a cat;a dog;a hen;b",
    "the first is right": "Question;Answer 1 (correct);Answer 2;Answer 3\n"
    "Who barks?;a dog;a cat;a hen",
    "marked wrong": "Question;Answer;Answer (wrong);Answer (wrong)\nWho barks?;a dog;a cat;a hen",
    "a title over the choices": "Question;Choices;;;Answer\n;A;B;C;\n"
    "Who barks?;a cat;a dog;a hen;B",
    "like Kahoot": ";Quiz template\n;Write a question on each row.\n\n"
    ";Question - max 120 characters;Answer 1 - max 75 characters;Answer 2 - max 75 characters;"
    "Answer 3 - max 75 characters;Time limit (sec) – 5, 10, 20;"
    "Correct answer(s) - choose at least one\n1;Who barks?;a cat;a dog;a hen;20;2\n2\n3",
    "like Blooket": '"Import\nTemplate"\nQuestion #;Question Text;Answer 1;Answer 2;'
    '"Answer 3\n(Optional)";Time Limit (sec) (Max: 300 seconds);'
    "Correct Answer(s) (Only include Answer #)\n1;Who barks?;a cat;a dog;a hen;20;2\n2;;;;;20;",
    "like Gimkit": "Import Template\nQuestion;Correct Answer;Incorrect Answer 1;"
    "Incorrect Answer 2 (Optional)\nWho barks?;a dog;a cat;a hen",
    "like Quizizz": "Question Text;Question Type;Option 1;Option 2;Option 3;Correct Answer;"
    "Time in seconds;Image Link;Answer explanation\n"
    "Text of the question (required);Its kind;Text for option 1 (required);Text for option 2;"
    "Text for option 3 (optional);The number of the right one;;;\n"
    "Who barks?;Multiple Choice;a cat;a dog;a hen;2;30;;Dogs do.",
    "like Socrative": "1. Quiz Name:;Animals\n2. Question Type:;3. Question:;Answer A:;Answer B:;"
    "Answer C:;Correct Answer;Correct Answer;6. Explanation (Optional):\n"
    "Multiple choice;Who barks?;a cat;a dog;a hen;B;;",
    "like Socrative, on two rows": "2. Question Type:;3. Question:;4. Enter the choices below;;;"
    "5. Optional (Choose correct answer - or leave it blank)\n;;Answer A:;Answer B:;Answer C:\n"
    "Multiple choice;Who barks?;a cat;a dog;a hen;B",
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("separator", [";", "\t"])
def test_every_usual_shape_gives_the_same_card(shape, separator):
    assert cards(SHAPES[shape].replace(";", separator)) == [BARKS]


def test_rows_without_a_header_are_read_only_once_their_layout_is_given():
    first, last = "Who barks?\ta dog\ta cat\ta hen", "Who barks?\ta cat\ta dog\ta hen\tB"
    assert problems(first) == [(None, "MISSING_COLUMN")]
    assert cards(first, Layout.ANSWER_FIRST) == cards(last, Layout.ANSWER_LAST) == [BARKS]
    assert cards("Half of 3, as a decimal?\t1,5", Layout.ANSWER_FIRST)[0][1] == "1.5"
    assert cards(SHAPES["letters"], Layout.ANSWER_FIRST) == [BARKS]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("question;answer\nQ?;True", [("True", ["False"])]),
        ("question;réponse\nQ?;faux", [("faux", ["vrai"])]),
        ("Affirmation;Vrai ou faux ?\nQ?;V", [("Vrai", ["Faux"])]),
        ("question;answer\nQ?;T\nQ?;F", [("True", ["False"]), ("False", ["True"])]),
        ("question;answer;type\nQ?;no;True/False", [("False", ["True"])]),
        ("question;A;B;answer\nQ?;True;False;FALSE", [("False", ["True"])]),
        ("question;answer\nFive, in Rome?;V", [("V", [])]),
        ("question;answer;type\nThe opposite of true?;false;text", [("false", [])]),
    ],
)
def test_true_or_false_is_a_choice(text, expected):
    assert [card[1:] for card in cards(text)] == expected


def test_a_sheet_of_choices_may_hold_answers_to_type():
    header = "question;type;option 1;option 2;correct answer\n"
    assert answers(header + "Q?;;;;a dog\nQ?;Fill-in-the-Blank;7;seven;") == ["a dog", "7 | seven"]
    assert warned(SHAPES["numbers"] + "\nTotal;;;;12") == [(3, "NO_CHOICES")]


SUMS = "question;option 1;option 2;option 3;{}\n1 + 1?;3;4;2;2\n"


def test_a_number_that_is_both_a_place_and_a_choice_is_refused_and_the_advice_mends_it():
    (problem,) = read_sheet(SUMS.format("answer").encode()).problems
    assert (problem.row, problem.code) == (2, "AMBIGUOUS_ANSWER")
    assert '"choice B" for "4", "choice C" for "2"' in problem.message
    assert answers(SUMS.format("answer").replace(";2\n", ";choice C")) == ["2"]


@pytest.mark.parametrize(
    ("title", "other_row", "answer", "warnings"),
    [
        ("answer (its number)", "", "4", []),
        ("answer", "Q?;10;20;30;3", "4", [(2, "ANSWER_INFERRED")]),
        ("answer", "Q?;10;20;30;30", "2", [(2, "ANSWER_INFERRED")]),
    ],
)
def test_the_title_or_the_other_rows_tell_a_place_from_a_text(title, other_row, answer, warnings):
    text = SUMS.format(title) + other_row
    assert (answers(text)[0], warned(text)) == (answer, warnings)


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        (["Q?;a cat;a dog;;C"], (2, "NO_SUCH_CHOICE")),
        (["Q?;a cat;a dog;;a hen"], (2, "NO_SUCH_CHOICE")),
        (["Q?;a cat;a dog;;0"], (2, "NO_SUCH_CHOICE")),
        (["Q?;a cat;a dog;a hen;1,3"], (2, "SEVERAL_RIGHT_CHOICES")),
        (["Q?;a cat;a dog;a hen;A and C"], (2, "SEVERAL_RIGHT_CHOICES")),
        (["Q?;a cat;;;1"], (2, "TOO_FEW_CHOICES")),
        (["Q?;;;;B"], (2, "TOO_FEW_CHOICES")),
        (["Q?;a cat;a dog;;"], (2, "NO_ANSWER")),
        (["Q?;a cat;a dog;a dog;B"], (2, "ANSWER_AMONG_WRONG")),
        (["Which is a vowel?;b;c;a;a"], (2, "AMBIGUOUS_ANSWER")),
        (["5 + 5?;9;10;11;10", "1 + 1?;3;4;5;2"], (3, "AMBIGUOUS_ANSWER")),
    ],
)
def test_an_answer_that_names_no_single_choice_is_refused(lines, problem):
    assert problems("\n".join(["question;1;2;3;answer", *lines])) == [problem]


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("question;A;B;C", "MISSING_COLUMN"),
        ("question;Answer 1;Answer 2;Answer 3", "MISSING_COLUMN"),
        ("question;Answer 1;notes;Correct answer (its number)", "UNCLEAR_COLUMN"),
        ("question;Answer 1;notes;Which one is right?", "UNCLEAR_COLUMN"),
        ("question;Answer;Answer 2;Answer 3", "UNCLEAR_COLUMN"),
        ("question;choice 1;choice 3;answer", "UNCLEAR_COLUMN"),
        ("question;A;B;answer;wrong", "UNCLEAR_COLUMN"),
    ],
)
def test_a_header_that_could_give_a_wrong_answer_is_refused(header, code):
    assert {found for _, found in problems(f"{header}\nWho barks?;a cat;a dog;2")} == {code}


def test_whatever_has_content_and_is_not_used_gives_a_warning():
    text = "My quiz\n;question;answer;image;topic;empty\n1;Q?;1;;birds\n2;Q?;2;owl.png\n3\n4"
    assert warned(text) == [
        (1, "UNUSED_ROWS"),
        (2, "UNUSED_COLUMN"),
        (2, "UNUSED_COLUMN"),
        (3, "UNUSED_COLUMN"),
        (5, "UNUSED_ROWS"),
    ]
    _, image, topic, _, blank = read_sheet(text.encode()).warnings
    assert image.message.startswith('The column "image" is not used')
    assert image.message.endswith("(rows: 4).")
    assert topic.message.startswith('The column "topic" is not used')
    assert "(lignes : 5-6)" in blank.words.fr
    assert (2, "UNUSED_ROWS") in warned(SHAPES["like Quizizz"])


def test_both_languages_of_a_message_quote_the_same_things():
    def fields(text):
        return {field for _, field, _, _ in Formatter().parse(text) if field}

    values = (value for module in (files, rows, warnings) for value in vars(module).values())
    messages = [value for value in values if isinstance(value, Message | Words)]
    assert messages
    assert [it for it in messages if fields(it.en) != fields(it.fr) or it.en == it.fr] == []
