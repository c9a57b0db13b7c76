"""Problems of a draft, where a sheet's wording would speak of rows and columns."""

from services.packs.sheets.remarks import Message

INVALID_DRAFT = Message(
    "INVALID_DRAFT",
    "The draft cannot be read: {cause}. Send it as JSON in the form of `Pack.draft`.",
    "Le brouillon est illisible : {cause}. Envoyez-le en JSON, sous la forme de `Pack.draft`.",
)
NO_CARDS = Message(
    "NO_CARDS",
    "The pack has no cards. Add one.",
    "Le paquet n’a aucune carte. Ajoutez-en une.",
)
TOO_MANY_TEXTS = Message(
    "TOO_LARGE",
    "The cards hold over {most} questions, answers and other texts. Share them between two packs.",
    "Les cartes contiennent plus de {most} questions, réponses et autres textes. Répartissez-les "
    "en deux paquets.",
)
NO_PROMPT = Message(
    "NO_PROMPT",
    "There is no question. Write one, or remove the card.",
    "Il manque la question. Écrivez-la, ou supprimez la carte.",
)
NO_ANSWER = Message(
    "NO_ANSWER",
    "There is no answer. Write one, or make it a card to perform.",
    "Il manque la réponse. Écrivez-la, ou faites-en une carte à jouer.",
)
PERFORMED_WITH_CHOICES = Message(
    "TYPE_MISMATCH",
    "A card to perform cannot have wrong choices. Remove them, or make it a question.",
    "Une carte à jouer n’a pas de faux choix. Supprimez-les, ou faites-en une question.",
)
NO_WORLD = Message(
    "NO_WORLD",
    "Other cards have a world, and this one has none. Choose one.",
    "D’autres cartes ont un monde, mais pas celle-ci. Choisissez-en un.",
)
