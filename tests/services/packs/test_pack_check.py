import subprocess
import sys

import pytest
from click.testing import CliRunner

from api.cli import tablee
from services.packs.sheets import template

LISTING = """\
[Mots] Écris « été ».
  type: choice
  answer: été
  wrong: ete
  level: 2
  accents: yes

1 card
"""


@pytest.fixture
def check(tmp_path):
    def run(data, *options):
        (tmp_path / "cards").write_bytes(data)
        return CliRunner().invoke(
            tablee, ["pack", "check", str(tmp_path / "cards"), *options], color=True
        )

    return run


@pytest.mark.parametrize(
    "data",
    [
        "world,question,answer,wrong,level\nMots,Écris « été ».,été,ete,2\n".encode(),
        "CE1\r\rNiveau;Monde;Question;Faux;Réponse\r2;LES MOTS;Écris « été ».;ete;été".encode(
            "utf-16"
        ),
    ],
)
def test_the_same_cards_print_the_same_text(check, data):
    result = check(data)
    assert (result.exit_code, result.stdout) == (0, LISTING)


def test_every_problem_is_listed_with_its_row(check):
    result = check(b"question,answer,wrong\nOne?,,\nTwo?,2,3\nThree?,3,3\n")
    first, second = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert first.startswith("Row 2: There is no answer.")
    assert (
        second
        == 'Row 4: The answer "3" is also among the wrong choices. Change or delete that choice.'
    )


def test_warnings_go_beside_the_cards_in_the_language_asked_for(check):
    result = check(b"world,question,answer,image\nArt,One?,1,one.png\n", "--language", "fr")
    column, world = result.stderr.splitlines()
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "1 card")
    assert column.startswith("Attention : Ligne 1 : La colonne «\xa0image\xa0» n’est pas utilisée")
    assert world.startswith("Attention : Ligne 2 : «\xa0Art\xa0» n’est pas un monde")


@pytest.mark.parametrize("row", ["\x1b]0;title\x07\x9b2J?,1,", "Q?,1,\x1b]0;title\x07\x9b2J"])
def test_no_escape_sequence_reaches_the_terminal(check, row):
    output = check(f"question,answer,level\n{row}".encode()).output
    assert "title" in output
    assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize("name", ["missing.csv", "."])
def test_a_missing_file_or_a_folder_gets_one_line(tmp_path, name):
    command = [sys.executable, "-c", "from api.cli import main; main()", "pack", "check"]
    result = subprocess.run([*command, tmp_path / name], capture_output=True, text=True)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.startswith("tablee: Cannot read")


@pytest.mark.parametrize(("options", "language"), [([], "fr"), (["--language", "en"], "en")])
def test_the_template_is_printed_byte_for_byte(options, language):
    result = CliRunner().invoke(tablee, ["pack", "template", *options])
    assert result.stdout_bytes == template(language)
