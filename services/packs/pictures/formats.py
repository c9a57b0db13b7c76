"""Which files are pictures that a card can take, and why the others are refused."""

import re
from enum import Enum

from domain.refusals import Refusal

Crop = tuple[float, float, float, float]  # the parts cut from the left, top, right and bottom

MAX_SIDE = 1024  # pixels, once stored
# A JPEG is decoded at a fraction of its size, and the others whole.
MAX_MEGAPIXELS = {"JPEG": 52, "PNG": 16, "WEBP": 16}


class Fault(Enum):
    HEIC = "HEIC"
    AVIF = "AVIF"
    GIF = "GIF"
    SVG = "SVG"
    PDF = "PDF"
    TIFF = "TIFF"
    BMP = "BMP"
    METAFILE = "EMF/WMF"  # Office's clip art
    UNKNOWN = "unknown"
    DAMAGED = "damaged"
    TOO_MANY_PIXELS = "too many pixels"


_TAKEN = {rb"\xff\xd8\xff": "JPEG", rb"\x89PNG": "PNG", rb"RIFF....WEBP": "WEBP"}
_REFUSED = {
    rb"....ftyp(.{4}){0,8}avi[fs]": Fault.AVIF,
    rb"....ftyp(hei[cmsx]|hev[cx]|mif1|msf1)": Fault.HEIC,
    rb"GIF8": Fault.GIF,
    rb"(\xef\xbb\xbf)?\s*(?=<).*<svg": Fault.SVG,
    rb"%PDF": Fault.PDF,
    rb"II\*\0|MM\0\*": Fault.TIFF,
    rb"BM....\0\0\0\0": Fault.BMP,
    rb"\x01\0\0\0.{36} EMF|\xd7\xcd\xc6\x9a": Fault.METAFILE,
}
_SIGNATURE_BYTES = 2048

_MEND = "Save it as PNG, JPEG or WebP."
REFUSALS = {
    Fault.HEIC: Refusal.invalid("PICTURE_IS_HEIC", f"That is a HEIC picture. {_MEND}"),
    Fault.AVIF: Refusal.invalid("PICTURE_IS_AVIF", f"That is an AVIF picture. {_MEND}"),
    Fault.GIF: Refusal.invalid("PICTURE_IS_GIF", f"That is a GIF picture. {_MEND}"),
    Fault.SVG: Refusal.invalid("PICTURE_IS_SVG", f"That is an SVG drawing. {_MEND}"),
    Fault.PDF: Refusal.invalid("PICTURE_IS_PDF", f"That is a PDF document. {_MEND}"),
    Fault.TIFF: Refusal.invalid("PICTURE_IS_TIFF", f"That is a TIFF picture. {_MEND}"),
    Fault.BMP: Refusal.invalid("PICTURE_IS_BMP", f"That is a BMP picture. {_MEND}"),
    Fault.METAFILE: Refusal.invalid("PICTURE_IS_EMF", f"That is an EMF or WMF drawing. {_MEND}"),
    Fault.UNKNOWN: Refusal.invalid("NOT_A_PICTURE", "Send a PNG, JPEG or WebP picture."),
    Fault.DAMAGED: Refusal.invalid(
        "PICTURE_DAMAGED", "The picture is damaged or incomplete. Save it again."
    ),
    Fault.TOO_MANY_PIXELS: Refusal.invalid(
        "PICTURE_TOO_MANY_PIXELS",
        f"The limit is {MAX_MEGAPIXELS['PNG']} megapixels, or {MAX_MEGAPIXELS['JPEG']} for a JPEG."
        " Scale the picture down.",
        limit=MAX_MEGAPIXELS["PNG"],
    ),
}


def format_of(data: bytes) -> str | Fault:
    """Pillow's name for it. The content tells, since a file's name proves nothing."""
    signatures: dict[bytes, str | Fault] = {**_TAKEN, **_REFUSED}
    start = data[:_SIGNATURE_BYTES]
    found = (kind for sign, kind in signatures.items() if re.match(sign, start, re.DOTALL))
    return next(found, Fault.UNKNOWN)
