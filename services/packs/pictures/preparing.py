"""Makes the file that is stored: upright, scaled down, in sRGB, and without metadata.

Preparing a prepared file gives the same bytes, so a pack loses nothing by being downloaded and
uploaded again. Only a child process imports this module.
"""

import hashlib
import re
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps

from infra.stores.picture_files import PictureFile
from services.packs.pictures.formats import MAX_MEGAPIXELS, MAX_SIDE, Crop, Fault, format_of

JPEG_QUALITY = 80
MAX_PNG_BYTES = 150_000  # a larger one is a photo, which JPEG suits better
_START_OF_SCAN = b"\xff\xda"
_MARKER = re.compile(rb"\xff[^\0]")

Image.MAX_IMAGE_PIXELS = None  # our own limit is lower, and is checked before any pixel is read


def prepared(data: bytes, crop: Crop | None = None) -> PictureFile | Fault:
    kind = format_of(data)
    if isinstance(kind, Fault):
        return kind
    try:
        image: Image.Image = Image.open(BytesIO(data), formats=[kind])
        if image.width * image.height > MAX_MEGAPIXELS[kind] * 1_000_000:
            return Fault.TOO_MANY_PIXELS
        image = _pixels(image, crop)
    except Exception:  # noqa: BLE001 (Pillow's decoders raise every kind)
        return Fault.DAMAGED
    if kind != "JPEG" and len(png := _saved(image, "PNG")) <= MAX_PNG_BYTES:
        return _file("image/png", png)
    jpeg = _saved(_on_white(image), "JPEG", quality=JPEG_QUALITY)
    return _file("image/jpeg", data if not crop and _is_written_like(data, jpeg) else jpeg)


def _pixels(image: Image.Image, crop: Crop | None) -> Image.Image:
    profile = image.info.get("icc_profile")
    side = 2 * MAX_SIDE if crop else MAX_SIDE
    image.draft(None, (side, side))  # a JPEG is decoded at no more than it needs
    ImageOps.exif_transpose(image, in_place=True)
    if crop:
        image = ImageOps.crop(image, _border(image, crop))
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        image = image.point(lambda value: value / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode not in (mode, "CMYK"):
        image = image.convert(mode)
    image.thumbnail((MAX_SIDE, MAX_SIDE), Image.Resampling.LANCZOS)
    if profile:
        with suppress(ImageCms.PyCMSError):  # a profile that is damaged is only ignored
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
            )
    # A new image, which has nothing of the file but its pixels.
    return Image.frombytes(mode, image.size, image.convert(mode).tobytes())


def _border(image: Image.Image, crop: Crop) -> tuple[int, int, int, int]:
    left, top, right, bottom = crop
    width, height = image.size
    return int(left * width), int(top * height), int(right * width), int(bottom * height)


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _saved(image: Image.Image, kind: str, **options: int) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def _is_written_like(data: bytes, ours: bytes) -> bool:
    """Whether it has our very header, and then nothing but pixels up to its end."""
    header = ours[: ours.index(_START_OF_SCAN) + len(_START_OF_SCAN)]
    marker = _MARKER.search(data, len(header)) if data.startswith(header) else None
    return marker is not None and marker.end() == len(data) <= 1.05 * len(ours)


def _file(media_type: str, content: bytes) -> PictureFile:
    return PictureFile(hashlib.sha256(content).hexdigest(), media_type, content)
