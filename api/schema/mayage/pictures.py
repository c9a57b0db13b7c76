"""The pictures on a card that was drawn."""

from typing import Self

import strawberry

from api.schema.common.descriptions import described
from domain.mayage.drawing import card_of
from domain.mayage.events import Drawn
from domain.mayage.pack import Pack, Picture
from services.packs.pictures.addresses import Addresses


@strawberry.type(description="A PNG or JPEG picture, of at most 1,024 pixels a side.")
class CardPicture:
    url: str = described("A path that needs no token. It differs at each draw and each place.")
    description: str = described("The picture in words, for a screen reader.")


@strawberry.type(description="A choice on a card that has pictures.")
class PicturedChoice:
    text: str = described("What to send to `answerCard`.")
    caption: str | None = described("What to show. Null if the choice is only a picture.")
    picture: CardPicture | None = described("Its picture, if it has one.")


@strawberry.type(description="A card's pictures. Show them with `question`, in place of `prompt`.")
class CardPictures:
    question: str = described("The card's prompt, without the pictures' descriptions.")
    picture: CardPicture | None = described("The question's.")
    choices: list[PicturedChoice] = described("In the order of `Card.choices`.")

    @classmethod
    def of(cls, drawn: Drawn, pack: Pack, addresses: Addresses) -> Self | None:
        card = card_of(drawn, pack)
        if card.illustration is None:
            return None

        def shown(picture: Picture, place: int | None) -> CardPicture:
            occasion = f"{pack.salt}/{drawn.draw}/{drawn.key}/{drawn.order}/{place}"
            url = addresses.masked(picture.id, occasion)
            return CardPicture(url=url, description=picture.description)

        def choice(place: int, text: str) -> PicturedChoice:
            if (found := card.picture_of(text)) is None:
                return PicturedChoice(text=text, caption=text, picture=None)
            caption = text if found.has_caption else None
            return PicturedChoice(text=text, caption=caption, picture=shown(found.picture, place))

        asked = card.illustration.picture
        return cls(
            question=card.question,
            picture=shown(asked, None) if asked else None,
            choices=[choice(place, card.choices[at]) for place, at in enumerate(drawn.order)],
        )
