"""Problems of a file as a whole, and of its header."""

from services.packs.sheets.remarks import Message, Words

TOO_LARGE = Message(
    "TOO_LARGE",
    "The file goes past the limit of {limit}. Copy only the cards into a new spreadsheet, or "
    "share them between two packs.",
    "Le fichier dépasse la limite de {limit}. Copiez seulement les cartes dans un nouveau "
    "classeur, ou répartissez-les en deux paquets.",
)
MEGABYTES = Words("{most} MB", "{most} Mo")
UNPACKED_MEGABYTES = Words("{most} MB once unpacked", "{most} Mo une fois décompressé")
PARTS = Words("{most} parts in a workbook", "{most} éléments par classeur")
ELEMENTS = Words("{most} cells and formats", "{most} cellules et formats")
SHEETS = Words("{most} sheets", "{most} feuilles")
ROWS = Words("{most} rows", "{most} lignes")
COLUMNS = Words("{most} columns", "{most} colonnes")
CELLS = Words("{most} cells", "{most} cellules")
CHARACTERS = Words("{most} characters", "{most} caractères")
SECONDS = Words("{most} seconds of reading", "{most} secondes de lecture")

UNSUPPORTED_FORMAT = Message(
    "UNSUPPORTED_FORMAT",
    "This is {what}. Save the cards from a spreadsheet as .ods, .xlsx or .csv.",
    "Ce fichier est {what}. Enregistrez les cartes depuis un tableur, en .ods, .xlsx ou .csv.",
)
PDF = Words("a PDF", "un PDF")
PICTURE = Words("a picture", "une image")
DOCUMENT = Words("a word processor's document", "un document de traitement de texte")
WEB_PAGE = Words("a web page or an XML file", "une page web ou un fichier XML")
ARCHIVE = Words(
    "an archive or a document, not a workbook", "une archive ou un document, pas un classeur"
)
LOCKED = Words(
    "a workbook with a password, or another kind of document",
    "un classeur protégé par un mot de passe, ou un autre type de document",
)

DAMAGED_FILE = Message(
    "DAMAGED_FILE",
    "The workbook is damaged or incomplete. Save it again, as .ods, .xlsx or .csv.",
    "Le classeur est abîmé ou incomplet. Enregistrez-le de nouveau, en .ods, .xlsx ou .csv.",
)
EMPTY_FILE = Message(
    "NO_CARDS",
    "The file is empty. Write one card on each row.",
    "Le fichier est vide. Écrivez une carte par ligne.",
)
NO_CARDS = Message(
    "NO_CARDS",
    "There are no cards below the header. Write one card on each row.",
    "Il n’y a aucune carte sous les titres. Écrivez une carte par ligne.",
)
TOO_MANY_CARDS = Message(
    "TOO_MANY_CARDS",
    "A pack holds at most {most} cards. Move the rest to another pack.",
    "Un paquet contient au plus {most} cartes. Mettez les suivantes dans un autre paquet.",
)
SEVERAL_SHEETS = Message(
    "SEVERAL_SHEETS",
    "Several sheets hold cards: {names}. Put the cards on one sheet, or hide the sheets that you "
    "do not want.",
    "Plusieurs feuilles contiennent des cartes : {names}. Regroupez les cartes sur une feuille, "
    "ou masquez les feuilles inutiles.",
)
TOO_MANY_PROBLEMS = Message(
    "TOO_MANY_PROBLEMS",
    "Only the first {most} problems are listed. Mend them and check again.",
    "Seules les {most} premières erreurs sont affichées. Corrigez-les, puis vérifiez de nouveau.",
)

MISSING_COLUMN = Message(
    "MISSING_COLUMN",
    "There is no {column} column. Above the cards, one row must name the columns: at least "
    '"question" and "answer".',
    "Il manque la colonne {column}. Au-dessus des cartes, une ligne doit nommer les colonnes : au "
    "moins « question » et « réponse ».",
)
NO_HEADER = Message(
    "MISSING_COLUMN",
    'No row names the columns. Add one above the cards, with at least "question" and "answer".',
    "Aucune ligne ne nomme les colonnes. Ajoutez-en une au-dessus des cartes, avec au moins "
    "« question » et « réponse ».",
)
NO_KEY_COLUMN = Message(
    "MISSING_COLUMN",
    'No column says which of {titles} is right. Add a column "correct answer", with the letter '
    "or the text of the right choice.",
    "Aucune colonne ne dit quel choix est le bon parmi {titles}. Ajoutez une colonne « bonne "
    "réponse », avec la lettre ou le texte du bon choix.",
)
DUPLICATE_COLUMN = Message(
    "DUPLICATE_COLUMN",
    "{title} is a second {column} column. Rename or delete one of the two.",
    "{title} est une deuxième colonne {column}. Renommez ou supprimez l’une des deux.",
)
SECOND_ANSWER_COLUMN = Message(
    "DUPLICATE_COLUMN",
    '{title} is a second answer column. If they hold choices, name them "choice 1", "choice 2"… '
    'and add a column "correct answer". If all are right, put them in one cell, as "a | b".',
    "{title} est une deuxième colonne de réponse. Si ce sont des choix, nommez-les « choix 1 », "
    "« choix 2 »… et ajoutez une colonne « bonne réponse ». Si toutes sont justes, écrivez-les "
    "dans une seule cellule : « a | b ».",
)
UNCLEAR_COLUMN = Message(
    "UNCLEAR_COLUMN",
    "It is not clear what the column {title} holds. Name it world, question, answer, wrong 1, "
    'choice 1, skill, level, accents or type. If it is no part of the cards, name it "notes".',
    "Le rôle de la colonne {title} n’est pas clair. Nommez-la monde, question, réponse, faux 1, "
    "choix 1, compétence, niveau, accents ou type. Si elle ne fait pas partie des cartes, "
    "nommez-la « notes ».",
)
UNCLEAR_CHOICES = Message(
    "UNCLEAR_COLUMN",
    "The columns of choices are {titles}: one is missing or repeated. Give each choice a column, "
    'from "choice 1" on, and name the right one under "correct answer".',
    "Les colonnes de choix sont {titles} : il en manque une, ou l’une est en double. Donnez une "
    "colonne à chaque choix, à partir de « choix 1 », et désignez le bon sous « bonne réponse ».",
)
CHOICES_AND_WRONG = Message(
    "UNCLEAR_COLUMN",
    "The sheet has both columns of choices and columns of wrong choices, such as {title}. Keep "
    'one way: "choice 1", "choice 2"… for all the choices, or "wrong 1"… beside the answer.',
    "La feuille a à la fois des colonnes de choix et des colonnes de faux choix, comme {title}. "
    "Gardez une seule façon : « choix 1 », « choix 2 »… pour tous les choix, ou « faux 1 »… à "
    "côté de la réponse.",
)
