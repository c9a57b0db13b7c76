"""Problems and warnings about pictures."""

from services.packs.sheets.remarks import Message

NO_DESCRIPTION = Message(
    "NO_DESCRIPTION",
    "A picture has no description. Say what it shows, for a child who cannot see it. In a sheet, "
    'use its alt text, or a column such as "description" or "wrong 1 description".',
    "Une image n’a pas de description. Dites ce qu’elle montre, pour un enfant qui ne la voit pas. "
    "Dans un tableur, utilisez son texte de remplacement, ou une colonne comme « description » ou "
    "« description faux 1 ».",
)
LONG_DESCRIPTION = Message(
    "TOO_LONG",
    "The description {text} is over {most} characters long. Shorten it.",
    "La description {text} dépasse {most} caractères. Raccourcissez-la.",
)
SAME_PICTURE = Message(
    "DUPLICATE_CHOICE",
    "Two choices are the same picture. Change or remove one.",
    "Deux choix sont la même image. Changez-en un, ou supprimez-le.",
)
NOT_ON_A_CHOICE = Message(
    "PICTURE_WITHOUT_CHOICES",
    "The answer has a picture, but only a question or a choice can show one. Move it to the "
    "question, or add wrong choices.",
    "La réponse a une image, mais seuls une question ou un choix peuvent en montrer une. "
    "Mettez-la sur la question, ou ajoutez de faux choix.",
)
TWO_PICTURES = Message(
    "TWO_PICTURES",
    "The column {title} has two pictures on this row. Keep one, and see that each picture's top "
    "left corner is in its own cell.",
    "La colonne {title} a deux images sur cette ligne. Gardez-en une, et vérifiez que le coin en "
    "haut à gauche de chaque image est dans sa cellule.",
)
UNSUPPORTED = Message(
    "UNSUPPORTED_PICTURE",
    "A picture is in the format {format}. Replace it with a PNG, JPEG or WebP picture.",
    "Une image est au format {format}. Remplacez-la par une image PNG, JPEG ou WebP.",
)
DAMAGED = Message(
    "UNSUPPORTED_PICTURE",
    "A picture is damaged, or is only a link. Insert it again, as a PNG, JPEG or WebP file.",
    "Une image est abîmée, ou n’est qu’un lien. Insérez-la de nouveau, en PNG, JPEG ou WebP.",
)
TOO_MANY_PIXELS = Message(
    "UNSUPPORTED_PICTURE",
    "A picture has too many pixels. Scale it down, and insert it again.",
    "Une image a trop de pixels. Réduisez-la, et insérez-la de nouveau.",
)
TOO_MANY = Message(
    "TOO_LARGE",
    "A pack holds at most {most} pictures, and {size} MB of them. Move the cards from here on to "
    "another pack.",
    "Un paquet contient au plus {most} images, et {size} Mo d’images. Mettez cette carte et les "
    "suivantes dans un autre paquet.",
)
GONE = Message(
    "PICTURE_GONE",
    "The picture {text} is no longer kept. Choose its file again, or remove it.",
    "L’image {text} n’est plus conservée. Choisissez de nouveau son fichier, ou retirez-la.",
)

# Warnings

UNUSED = Message(
    "UNUSED_PICTURES",
    "Some pictures are on no card (rows: {rows}). Put each in the cell of its question or its "
    'choice, or in a column "picture".',
    "Des images ne sont sur aucune carte (lignes : {rows}). Placez chacune dans la cellule de sa "
    "question ou de son choix, ou dans une colonne « image ».",
)
ONLY_ON_THE_ANSWER = Message(
    "ANSWER_GIVEN_AWAY",
    "Only the right choice has a picture, which gives it away. Give the others one too.",
    "Seul le bon choix a une image, ce qui le trahit. Donnez-en aussi une aux autres.",
)
DESCRIBES_THE_ANSWER = Message(
    "ANSWER_GIVEN_AWAY",
    "The picture's description holds the answer {text}, and a child may read or hear it. Describe "
    "the picture without it.",
    "La description de l’image contient la réponse {text}, et un enfant peut la lire ou "
    "l’entendre. Décrivez l’image sans la donner.",
)
