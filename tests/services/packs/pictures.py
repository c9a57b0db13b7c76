"""Picture files, and workbooks that hold them as each kind of program saves them."""

import random
from io import BytesIO
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.drawing.image import Image as Anchored
from PIL import Image

_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def square(colour, kind="PNG"):
    return saved(Image.new("RGB", (40, 40), colour), kind)


def noise(side, seed=0):
    return Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(3 * side * side))


def photo(width=4000, height=3000):
    """As a phone that is held upright saves it: on its side, with its place. The sky is blue."""
    image = noise(1000).resize((width, height), Image.Resampling.NEAREST)
    image.paste("blue", (0, 0, width // 4, height))
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Zzyzx phone"
    exif.get_ifd(0x8825)[2] = (48.0, 51.0, 30.0)
    return saved(image, "JPEG", exif=exif, quality=88, comment="Zzyzx school")


def colour_of(content, where=(0.5, 0.5)):
    """The nearest of a few colours."""
    image = Image.open(BytesIO(content)).convert("RGB")
    found = image.getpixel((int(image.width * where[0]), int(image.height * where[1])))
    known = {name: Image.new("RGB", (1, 1), name).getpixel((0, 0)) for name in _COLOURS}
    return min(
        known, key=lambda name: sum(abs(a - b) for a, b in zip(known[name], found, strict=True))
    )


_COLOURS = ("red", "lime", "blue", "white", "black", "gray")


def workbook(rows, pictures=()):
    """With pictures by cell or by anchor, floating as openpyxl saves them."""
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    for anchor, content in pictures.items() if isinstance(pictures, dict) else pictures:
        book.active.add_image(Anchored(BytesIO(content)), anchor)
    book.save(file)
    return file.getvalue()


def with_parts(data, change):
    """`change` edits the archive's parts, by name."""
    with ZipFile(BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    change(parts)
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def placed_in_cells(rows, pictures):
    """As Excel's "Place in Cell" does. Each picture is a file and its alt text, by cell."""
    count = len(pictures)

    def each(template):
        """In reverse, so that no index is right by chance."""
        return "".join(template.format(n=n, last=count - 1 - n) for n in range(count))

    def change(parts):
        sheet = parts["xl/worksheets/sheet1.xml"].decode()
        for index, (cell, (content, _)) in enumerate(pictures.items()):
            held = f'<c r="{cell}" t="inlineStr"><is><t>here</t></is></c>'
            assert held in sheet
            sheet = sheet.replace(held, f'<c r="{cell}" t="e" vm="{index + 1}"><v>#VALUE!</v></c>')
            parts[f"xl/media/image{index}.png"] = content
        values = [
            f'<rv s="1"><v>{n}</v><v>5</v><v>{alt}</v></rv>'
            if alt
            else f'<rv s="0"><v>{n}</v><v>5</v></rv>'
            for n, (_, alt) in enumerate(pictures.values())
        ]
        keys = '<k n="_rvRel:LocalImageIdentifier" t="i"/><k n="CalcOrigin" t="i"/>'
        blocks = each('<bk><extLst><ext><x:rvb i="{last}"/></ext></extLst></bk>')
        records = each('<bk><rc t="1" v="{n}"/></bk>')
        links = each('<rel r:id="rId{n}"/>')
        targets = each('<Relationship Id="rId{n}" Target="../media/image{n}.png"/>')
        parts |= {
            "xl/worksheets/sheet1.xml": sheet,
            "xl/metadata.xml": '<metadata xmlns="urn:main" xmlns:x="urn:rich"><metadataTypes>'
            '<metadataType name="XLRICHVALUE"/></metadataTypes>'
            f'<futureMetadata name="XLRICHVALUE">{blocks}</futureMetadata>'
            f"<valueMetadata>{records}</valueMetadata></metadata>",
            "xl/richData/rdrichvalue.xml": f"<rvData>{''.join(reversed(values))}</rvData>",
            "xl/richData/rdrichvaluestructure.xml": f'<rvStructures><s t="_localImage">{keys}</s>'
            f'<s t="_localImage">{keys}<k n="Text" t="s"/></s></rvStructures>',
            "xl/richData/richValueRel.xml": f'<rels xmlns:r="{_RELATIONSHIPS}">{links}</rels>',
            "xl/richData/_rels/richValueRel.xml.rels": f"<Relationships>{targets}</Relationships>",
        }

    return with_parts(workbook(rows), change)
