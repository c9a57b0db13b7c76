"""The pictures by which pupils who cannot yet read find their names.

Each is an emoji of 2016 or earlier, so an old tablet draws it with no download. No two have the
same outline, none is a pawn's animal, and none is a common playground insult.
"""

from collections.abc import Collection

PICTURES = tuple(
    "🐈🐶🦁🐼🦋🐢🐬🦉🐝🐙🐧🦄🐞🐘🐴🦀🐠🐨🦆🐊"
    "🍎🍌🍓🍇🍉🍍🍒🥕🍄🌽🍕🍦🎂🍭🌻🌵🌲🍀🌈🌙"
    "⭐🔥⛄🚀🚂🚲⛵🚁🚜🚒🏠🎈🎁👑🎸🥁⚽🔑🎩🔔"
)


def free_pictures(taken: Collection[str]) -> list[str]:
    return [picture for picture in PICTURES if picture not in taken]
