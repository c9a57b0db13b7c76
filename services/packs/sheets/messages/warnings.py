"""What does not stop a sheet, but may not be what its author meant."""

from services.packs.sheets.remarks import Message

UNUSED_COLUMN = Message(
    "UNUSED_COLUMN",
    "The column {title} is not used. If it is part of the cards, name it choice 1, wrong 1, "
    "world, skill or level.",
    "La colonne {title} n’est pas utilisée. Si elle fait partie des cartes, nommez-la choix 1, "
    "faux 1, monde, compétence ou niveau.",
)
NEEDLESS_COLUMN = Message(
    "UNUSED_COLUMN",
    "The column {title} is not used: a card has no place for it. You can leave it or delete it.",
    "La colonne {title} n’est pas utilisée : une carte n’en a pas l’emploi. Vous pouvez la "
    "laisser ou la supprimer.",
)
UNTITLED_COLUMN = Message(
    "UNUSED_COLUMN",
    "The column that holds {text} has no name, and is not used. If it is part of the cards, "
    "name it.",
    "La colonne qui contient {text} n’a pas de titre et n’est pas utilisée. Si elle fait partie "
    "des cartes, nommez-la.",
)
MEDIA_COLUMN = Message(
    "UNUSED_COLUMN",
    "The column {title} is not used: cards have no sounds, links or file names. Put the picture "
    "itself in the cell of an .xlsx, or add it in the editor (rows: {rows}).",
    "La colonne {title} n’est pas utilisée : les cartes n’ont ni son, ni lien, ni nom de fichier. "
    "Placez l’image elle-même dans la cellule d’un .xlsx, ou ajoutez-la dans l’éditeur (lignes : "
    "{rows}).",
)
PICTURES = Message(
    "UNUSED_PICTURES",
    "Pictures or drawings are not used. Tablée takes pictures only from an .xlsx, and no shapes or "
    "groups. Save as .xlsx with each picture in its cell, or add them in the editor.",
    "Des images ou des dessins ne sont pas utilisés. Tablée ne prend les images que dans un .xlsx, "
    "sans formes ni groupes. Enregistrez en .xlsx, chaque image dans sa cellule, ou ajoutez-les "
    "dans l’éditeur.",
)
COMMENTS = Message(
    "UNUSED_COMMENTS",
    "The comments on cells are not used. Write in the cell whatever is part of a card.",
    "Les commentaires des cellules ne sont pas utilisés. Écrivez dans la cellule ce qui fait "
    "partie d’une carte.",
)
UNUSED_SHEET = Message(
    "UNUSED_SHEET",
    "The sheet {name} is not used. If it holds cards, copy them to the sheet {used}.",
    "La feuille {name} n’est pas utilisée. Si elle contient des cartes, copiez-les dans la "
    "feuille {used}.",
)
HIDDEN_SHEET = Message(
    "UNUSED_SHEET",
    "The hidden sheet {name} is not used. If it holds cards, copy them to the sheet {used}.",
    "La feuille masquée {name} n’est pas utilisée. Si elle contient des cartes, copiez-les dans "
    "la feuille {used}.",
)
HIDDEN_ROWS = Message(
    "HIDDEN_ROWS",
    "Hidden rows make no cards (rows: {rows}). To use them, show them or remove the filter.",
    "Les lignes masquées ne font pas de cartes (lignes : {rows}). Pour les utiliser, affichez-les "
    "ou retirez le filtre.",
)
ROWS_ABOVE = Message(
    "UNUSED_ROWS",
    "What is above the header, such as {text}, is not used (rows: {rows}). Move any card below "
    "the header.",
    "Ce qui précède les titres, comme {text}, n’est pas utilisé (lignes : {rows}). S’il y a des "
    "cartes, placez-les sous les titres.",
)
INSTRUCTIONS = Message(
    "UNUSED_ROWS",
    "The row {text} explains the columns, and makes no card. If it is one, reword its question.",
    "La ligne {text} explique les colonnes et ne fait pas de carte. Si c’en est une, reformulez "
    "sa question.",
)
ROWS_WITHOUT_CARDS = Message(
    "UNUSED_ROWS",
    "Rows with no question and no answer make no cards (rows: {rows}). Fill them in, or leave "
    "them.",
    "Les lignes sans question ni réponse ne font pas de cartes (lignes : {rows}). Complétez-les, "
    "ou laissez-les.",
)
READ_AS_PLACE = Message(
    "ANSWER_INFERRED",
    "Some answers could be a choice's place or its text (rows: {rows}). They were read as places, "
    'as on the other rows. Check these cards, and write "choice B" to name the second choice.',
    "Des réponses peuvent être la place d’un choix ou son texte (lignes : {rows}). Elles sont lues "
    "comme des places, comme sur les autres lignes. Vérifiez ces cartes, et écrivez « choix B » "
    "pour désigner le deuxième choix.",
)
READ_AS_TEXT = Message(
    "ANSWER_INFERRED",
    "Some answers could be a choice's place or its text (rows: {rows}). They were read as text, "
    'as on the other rows. Check these cards, and write "choice B" to name the second choice.',
    "Des réponses peuvent être la place d’un choix ou son texte (lignes : {rows}). Elles sont lues "
    "comme du texte, comme sur les autres lignes. Vérifiez ces cartes, et écrivez « choix B » pour "
    "désigner le deuxième choix.",
)
WITHOUT_CHOICES = Message(
    "NO_CHOICES",
    "Some rows have no choices, so the child types their answer (rows: {rows}). If that is not "
    "what you mean, write their choices, or delete them.",
    "Des lignes n’ont pas de choix : l’enfant tapera leur réponse (lignes : {rows}). Si ce n’est "
    "pas voulu, écrivez leurs choix, ou supprimez-les.",
)
NEW_WORLD = Message(
    "NEW_WORLD",
    "{world} is not a world of the board, so it takes the place of {replaced}. To keep that one, "
    "write the name of a world of the board instead.",
    "{world} n’est pas un monde du plateau : il prend la place de {replaced}. Pour garder "
    "celui-ci, écrivez plutôt le nom d’un monde du plateau.",
)
MISSPELT_WORLD = Message(
    "NEW_WORLD",
    "{world} is not a world of the board, so it takes the place of {replaced}. If you mean "
    "{meant}, correct its spelling.",
    "{world} n’est pas un monde du plateau : il prend la place de {replaced}. Si vous pensiez à "
    "{meant}, corrigez son orthographe.",
)
ONLY_PERFORMED = Message(
    "ONLY_CARDS_TO_PERFORM",
    "In {worlds}, your cards all need a game master, so Tablée's questions are added to them. To "
    "use only your cards, add a question with an answer.",
    "Dans {worlds}, toutes vos cartes demandent que quelqu’un mène le jeu : les questions de "
    "Tablée y sont ajoutées. Pour n’utiliser que vos cartes, ajoutez une question avec sa réponse.",
)
