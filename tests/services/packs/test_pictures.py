"""Preparing a picture, and finding a workbook's pictures."""

import random
import struct
import zlib
from io import BytesIO

import pytest
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from PIL import Image, ImageCms, PngImagePlugin

from services.packs.pictures.formats import REFUSALS, Fault
from services.packs.pictures.preparing import prepared
from services.packs.sheets import read_sheet
from tests.services.packs.pictures import (
    colour_of,
    noise,
    placed_in_cells,
    saved,
    square,
    with_parts,
    workbook,
)

RED, GREEN, BLUE = map(square, ("red", "lime", "blue"))
DRAWING = "xl/drawings/drawing1.xml"
ONE = [["question", "answer", "description"], ["What is it?", "that", "a square"]]


def opened(file):
    return Image.open(BytesIO(file.content))


def halves():
    image = Image.new("RGB", (60, 30), "red")
    image.paste("blue", (30, 0, 60, 30))
    return image


def shown(data):
    """For each card, the colour and the description of each picture, by what it is on."""
    sheet = read_sheet(data)
    assert sheet.problems == ()
    colours = {file.digest: colour_of(file.content) for file in sheet.pictures}
    found = []
    for card in (entry.card for entry in sheet.cards):
        pictures = {it: card.picture_of(it) and card.picture_of(it).picture for it in card.choices}
        pictures["?"] = card.illustration and card.illustration.picture
        found.append({on: (colours[it.id], it.description) for on, it in pictures.items() if it})
    return found


def problems(data):
    return [(problem.row, problem.code) for problem in read_sheet(data).problems]


def in_drawing(data, old, new):
    def change(parts):
        assert old in parts[DRAWING]
        parts[DRAWING] = parts[DRAWING].replace(old, new)

    return with_parts(data, change)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_is_turned_loses_all_its_metadata_and_is_then_left_as_it_is(kind):
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x0112], exif[0x013B] = 8, "Zzyzx"
    notes.add_text("Author", "Zzyzx")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = saved(halves(), kind, exif=exif, pnginfo=notes, xmp=b"Zzyzx", icc_profile=profile)

    file = prepared(data + b"Zzyzx")

    assert (opened(file).size, colour_of(file.content, (0.5, 0.1))) == ((30, 60), "blue")
    assert b"Zzyzx" not in file.content
    assert not [name for name in opened(file).info if not name.startswith("jfif")]
    assert prepared(file.content) == file
    for hidden in (b"Zzyzx", b"Zzyzx\xff\xd9"):
        assert b"Zzyzx" not in prepared(file.content + hidden).content


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", "red"),
        (Image.new("L", (9, 9), 128), "JPEG", "gray"),
        (Image.new("I;16", (9, 9), 32768), "PNG", "gray"),
        (Image.new("RGB", (9, 9), "blue").convert("P"), "PNG", "blue"),
        (Image.new("1", (5000, 1), 1), "PNG", "white"),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(image, kind, colour):
    assert colour_of(prepared(saved(image, kind)).content) == colour


def test_a_drawing_keeps_its_transparency_and_a_large_png_becomes_a_jpeg_on_white():
    drawing, large = Image.new("RGBA", (9, 9)), noise(400).convert("RGBA")
    large.paste((0, 0, 0, 0), (0, 0, 100, 100))

    small, photo = (prepared(saved(image, "PNG")) for image in (drawing, large))

    assert (small.media_type, opened(small).getpixel((0, 0))[3]) == ("image/png", 0)
    assert (photo.media_type, colour_of(photo.content, (0.1, 0.1))) == ("image/jpeg", "white")


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (b"\0\0\0\x1cftypmif1\0\0\0\0mif1avif", "AVIF"),
        (b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>', "SVG"),
        *((square("red", kind), kind) for kind in ("GIF", "PDF", "TIFF", "BMP")),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_any_other_format_is_refused_by_name(data, name):
    assert name in REFUSALS[prepared(data)].message
    sheet = with_parts(
        workbook(ONE, {"A2": RED}), lambda it: it.update({"xl/media/image1.png": data})
    )
    (problem,) = read_sheet(sheet).problems
    assert (problem.row, name in problem.words.fr) == (2, True)


def test_too_many_pixels_are_refused_from_the_header_alone():
    header = b"IHDR" + struct.pack(">II", 4001, 4000) + RED[24:29]

    data = RED[:12] + header + zlib.crc32(header).to_bytes(4) + RED[33:]

    assert prepared(data) is Fault.TOO_MANY_PIXELS


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_that_is_cut_short_is_damaged(kind):
    data = saved(noise(40), kind)
    for length in random.Random(0).sample(range(12, len(data) - 50), 10):
        assert prepared(data[:length]) is Fault.DAMAGED


@pytest.mark.parametrize(
    "titles",
    [
        ["question", "picture", "answer", "answer picture", "wrong 1", "wrong 1 picture"],
        ["Consigne", "Image", "Réponse", "Image de la réponse", "Faux n° 1", "Image faux 1"],
        ["question", "Question image", "correct answer", "Photo (answer)", "wrong", "wrong image"],
    ],
)
def test_a_picture_may_have_a_column_of_its_own_whose_text_describes_it(titles):
    rows = [["My quiz"], titles, ["Which?", "a tomato", None, "grass", "B"], ["Why?", None, "so"]]

    data = workbook(rows, {"B3": RED, "D3": GREEN, "F3": BLUE})

    pictured = {"?": ("red", "a tomato"), "grass": ("lime", "grass"), "B": ("blue", "B")}
    assert shown(data) == [pictured, {}]
    assert [(it.row, it.code) for it in read_sheet(data).warnings] == [(1, "UNUSED_ROWS")]


def test_excels_pictures_in_cells_are_read_with_their_alt_text():
    rows = [["question", "image", "A", "B", "answer"], ["Which?", "here", "here", "here", "B"]]
    guess = "the sea\n\nDescription automatically generated"
    pictures = {"B2": (RED, "a tomato"), "C2": (GREEN, "grass"), "D2": (BLUE, guess)}

    data = placed_in_cells(rows, pictures)

    pictured = {
        "?": ("red", "a tomato"),
        "grass": ("lime", "grass"),
        "the sea": ("blue", "the sea"),
    }
    assert shown(data) == [pictured]
    assert (read_sheet(data).cards[0].card.answers, read_sheet(data).warnings) == (("the sea",), ())
    assert problems(placed_in_cells(rows, pictures | {"C2": (GREEN, "")})) == [
        (2, "NO_DESCRIPTION")
    ]


def test_a_floating_picture_needs_a_description_that_somebody_wrote():
    data = workbook([row[:2] for row in ONE], {"A2": RED})

    assert shown(in_drawing(data, b'"Picture"', b'"a tomato"')) == [{"?": ("red", "a tomato")}]
    for default in (b'"Picture"', b'"Image 3"', b'"IMG_0042.JPG"', b'""'):
        assert problems(in_drawing(data, b'"Picture"', default)) == [(2, "NO_DESCRIPTION")]


@pytest.mark.parametrize(("offset", "card"), [(20_000, 0), (180_000, 1)])
def test_a_picture_that_starts_at_the_foot_of_a_row_belongs_to_the_next(offset, card):
    anchor = TwoCellAnchor(_from=AnchorMarker(row=1, rowOff=offset), to=AnchorMarker(row=2))

    found = shown(workbook([*ONE, ONE[1]], [(anchor, RED)]))

    assert [at for at, pictures in enumerate(found) if pictures] == [card]


def test_what_was_cropped_in_the_workbook_is_not_stored():
    data = workbook(ONE, {"A2": saved(halves(), "PNG")})

    sheet = read_sheet(in_drawing(data, b"</blipFill>", b'<srcRect l="50000"/></blipFill>'))

    assert opened(sheet.pictures[0]).getcolors() == [(900, (0, 0, 255))]


def test_a_picture_on_no_card_is_a_warning_and_two_on_one_question_are_a_problem():
    sheet = read_sheet(workbook(ONE, {"A1": RED, "A2": GREEN, "F2": BLUE, "A9": BLUE}))

    (warning,) = sheet.warnings
    assert (warning.code, "(rows: 1-2, 9)" in warning.message) == ("UNUSED_PICTURES", True)
    assert [colour_of(file.content) for file in sheet.pictures] == ["lime"]
    assert problems(workbook(ONE, [("A2", RED), ("A2", BLUE)])) == [(2, "TWO_PICTURES")]
    linked = in_drawing(workbook(ONE, {"A2": RED}), b":embed=", b":link=")
    assert problems(linked) == [(2, "UNSUPPORTED_PICTURE")]
