"""For how long the largest packs and pictures hold the event loop. See `loop_holds`."""

import base64
import json
import random
from collections.abc import Iterator
from io import BytesIO
from itertools import cycle
from typing import Any

import uvloop
from PIL import Image

from bench.extras.loop_holds import Json, Player, Requests, holds_of
from bench.failure import Failure
from bench.storage import shared_servers
from bench.tablee import limits
from bench.tablee.client import sign_in
from bench.tablee.server import Tablee, environment_with
from infra.settings import read_settings

CARDS, QUICK_CARDS = 5000, 200
PICTURES, QUICK_PICTURES = 30, 2  # of noise, which makes nearly the 20 MB that a pack may hold
_WORDS = ["the", "a", "which", "animal", "number", "shape", "goes", "has", "under", "between"]
_SAVED = "{ __typename ... on Pack { key shareCode } }"


def measure(quick: bool) -> dict[str, float]:
    cards, pictures = (QUICK_CARDS, QUICK_PICTURES) if quick else (CARDS, PICTURES)
    with shared_servers() as storage:
        environment = storage.urls | limits.OFF
        with Tablee(environment).run() as server:
            token, colleague = (uvloop.run(sign_in(server.url)) for _ in range(2))
        teacher = _Teacher(cards, pictures, cycle([colleague, token]))
        settings = read_settings(environment_with(environment))
        return uvloop.run(holds_of(settings, token, teacher.requests))


class _Teacher:
    """Has made every file beforehand, as the client shares the server's process."""

    def __init__(self, cards: int, pictures: int, colleagues: Iterator[str]) -> None:
        self._colleagues = colleagues
        chance = random.Random(0)
        asked = [f"{n} {' '.join(chance.choices(_WORDS, k=50))}" for n in range(cards)]
        rows = "".join(f"{question}?,yes,no,maybe,never\n" for question in asked)
        sheet = f"question,answer,wrong 1,wrong 2,wrong 3\n{rows}"
        self._sheet = base64.b64encode(sheet.encode()).decode()
        wrong = [{"text": text} for text in ("no", "maybe", "never")]
        reworded = [{"question": f"So, {it}?", "answers": ["yes"], "wrong": wrong} for it in asked]
        self._draft = json.dumps({"name": "Cards", "cards": reworded})
        self._photo = _noise(chance, 1000, (4000, 3000))
        self._pictures = [_noise(chance, 1024, (1024, 1024)) for _ in range(pictures)]
        self._pack: Json = {}
        self._workbook = b""

    def requests(self, player: Player) -> Requests:
        async def change(field: str, declared: str = "", **variables: Any) -> None:
            self._pack = await player.ask(
                f"mutation {declared} {{ {field} {_SAVED} }}", **variables
            )
            if "key" not in self._pack:
                raise Failure(f"{field} was refused: {self._pack}")

        async def save(**fields: str) -> None:
            await change("savePack(input: $it)", "($it: SavePackInput!)", it=fields)

        async def post(what: str, content: bytes) -> Any:
            answer = await player.http.post(f"games/uploads/{what}", content=content)
            return answer.raise_for_status().json()

        async def download() -> None:
            answer = await player.http.get(f"games/packs/{self._pack['key']}/sheet.xlsx")
            self._workbook = answer.raise_for_status().content

        async def illustrate() -> None:
            shown = [await post("picture", content) for content in self._pictures]
            card = {"question": "What?", "answers": ["snow"]}
            cards = [card | {"picture": it | {"description": "dots"}} for it in shown]
            await save(draft=json.dumps({"name": "Pictures", "cards": cards}))

        async def read_back() -> None:
            if problems := (await post("sheet", self._workbook))["problems"]:
                raise Failure(f"A downloaded sheet was refused: {problems[0]}")

        async def copy() -> None:
            await change(f'sharePack(key: "{self._pack["key"]}")')
            player.http.headers["Authorization"] = f"Bearer {next(self._colleagues)}"
            await change(f'copyPack(code: "{self._pack["shareCode"]}")')

        return {
            "upload_cards": lambda: change(
                "uploadPack(input: {file: $file})", "($file: String!)", file=self._sheet
            ),
            "open_cards": lambda: player.ask(f'{{ pack(key: "{self._pack["key"]}") {{ draft }} }}'),
            "save_cards": lambda: save(draft=self._draft, key=self._pack["key"]),
            "download_cards": download,
            "read_cards_back": read_back,
            "copy_cards": copy,
            "upload_photo": lambda: post("picture", self._photo),
            "upload_pictures": illustrate,
            "download_pictures": download,
            "read_pictures_back": read_back,
            "copy_pictures": copy,
        }


def _noise(chance: random.Random, side: int, size: tuple[int, int]) -> bytes:
    image, file = Image.frombytes("RGB", (side, side), chance.randbytes(3 * side**2)), BytesIO()
    image.resize(size, Image.Resampling.NEAREST).save(file, "JPEG", quality=90)
    return file.getvalue()
