"""Problems of one row."""

from services.packs.sheets.remarks import Message, Words

EXTRA_CELLS = Message(
    "EXTRA_CELLS",
    "The row has more cells than the header has names. Name every column. In a .csv typed by "
    'hand, put quotation marks round any text that holds the separator: "1,5".',
    "La ligne a plus de cellules qu’il n’y a de titres. Nommez chaque colonne. Dans un .csv tapé "
    'à la main, mettez entre guillemets tout texte qui contient le séparateur : "1,5".',
)
UNCLOSED_QUOTE = Message(
    "UNCLOSED_QUOTE",
    "The quotation mark that opens {text} is never closed. Close it, or delete it.",
    "Le guillemet qui ouvre {text} n’est pas refermé. Fermez-le, ou supprimez-le.",
)
NO_PROMPT = Message(
    "NO_PROMPT",
    "There is no question. Write one, or delete the row.",
    "Il manque la question. Écrivez-la, ou supprimez la ligne.",
)
NO_ANSWER = Message(
    "NO_ANSWER",
    'There is no answer. Write one, or give the type "perform" to a card that is to be spoken, '
    "mimed or drawn.",
    "Il manque la réponse. Écrivez-la, ou donnez le type « à jouer » à une carte à dire, à mimer "
    "ou à dessiner.",
)

# One cell

TURNED_INTO_DATE = Message(
    "TURNED_INTO_DATE",
    "The {column} {text} is a date: spreadsheets turn entries such as 1/2 into dates. Format the "
    "column as Text and type it again. If you mean a date, write its month in full, as text.",
    "{text} (colonne {column}) est une date : les tableurs changent 1/2 en date. Mettez la colonne "
    "au format Texte et retapez la valeur. Pour une vraie date, écrivez le mois en lettres.",
)
ERROR_CELL = Message(
    "ERROR_CELL",
    "The {column} {text} is a spreadsheet's error. Format the cell as Text and type it again.",
    "{text} (colonne {column}) est une erreur du tableur. Mettez la cellule au format Texte et "
    "retapez-la.",
)
FORMULA = Message(
    "FORMULA",
    "The {column} {text} is a formula. Type its result instead.",
    "{text} (colonne {column}) est une formule. Tapez plutôt son résultat.",
)
UNCALCULATED = Message(
    "FORMULA",
    "Cell {cell} holds a formula that was never calculated. Type its result instead, or open the "
    "file in a spreadsheet and save it.",
    "La cellule {cell} contient une formule jamais calculée. Tapez son résultat, ou ouvrez le "
    "fichier dans un tableur et enregistrez-le.",
)
LOST_DIGITS = Message(
    "AMBIGUOUS_NUMBER",
    "The {column} {text} may have lost digits. Format the cell as Text and type the number in "
    "full.",
    "{text} (colonne {column}) a peut-être perdu des chiffres. Mettez la cellule au format Texte "
    "et tapez le nombre en entier.",
)
UNKNOWN_FORMAT = Message(
    "AMBIGUOUS_NUMBER",
    "The {column} is stored as {text}, and the sheet may show it in another way. Format the cell "
    "as Text and type what the child should see.",
    "La colonne {column} contient {text}, que la feuille affiche peut-être autrement. Mettez la "
    "cellule au format Texte et tapez ce que l’enfant doit voir.",
)
THOUSANDS_OR_DECIMAL = Message(
    "AMBIGUOUS_NUMBER",
    "The {column} {text} could be {whole} or {decimal}. Write it in one of these two ways.",
    "{text} (colonne {column}) peut valoir {whole} ou {decimal}. Écrivez-le de l’une de ces deux "
    "façons.",
)
GARBLED_TEXT = Message(
    "GARBLED_TEXT",
    'The {column} {text} has damaged letters. Check its accents, and save as .xlsx or as "CSV '
    'UTF-8".',
    "{text} (colonne {column}) a des lettres abîmées. Vérifiez ses accents, et enregistrez en "
    ".xlsx ou en « CSV UTF-8 ».",
)
TOO_LONG = Message(
    "TOO_LONG",
    "The {column} {text} is over {most} characters long. Shorten it.",
    "{text} (colonne {column}) dépasse {most} caractères. Raccourcissez ce texte.",
)
TOO_MANY_ENTRIES = Message(
    "TOO_LONG",
    "The {column} {text} lists over {most} entries. Keep fewer.",
    "{text} (colonne {column}) compte plus de {most} éléments. Gardez-en moins.",
)
UNKNOWN_VALUE = Message(
    "UNKNOWN_VALUE",
    "The {column} {text} is not known. Write {expected}, or leave it empty.",
    "{text} (colonne {column}) est une valeur inconnue. Écrivez {expected}, ou laissez vide.",
)

# Choices

NO_WRONG_CHOICE = Message(
    "TYPE_MISMATCH",
    "A choice card needs a wrong choice. Add one, or empty the type for a typed answer.",
    "Une carte à choix a besoin d’un faux choix. Ajoutez-en un, ou videz le type pour une réponse "
    "à taper.",
)
PERFORMED_WITH_CHOICES = Message(
    "TYPE_MISMATCH",
    "A card to perform cannot have wrong choices. Delete them, or empty the type.",
    "Une carte à jouer n’a pas de faux choix. Supprimez-les, ou videz le type.",
)
NEITHER_TRUE_NOR_FALSE = Message(
    "TYPE_MISMATCH",
    'The answer {text} is neither true nor false. Write "true" or "false".',
    "La réponse {text} n’est ni vrai ni faux. Écrivez « vrai » ou « faux ».",
)
ANSWER_AMONG_WRONG = Message(
    "ANSWER_AMONG_WRONG",
    "The answer {text} is also among the wrong choices. Change or delete that choice.",
    "La réponse {text} est aussi parmi les faux choix. Changez ou supprimez ce choix.",
)
DUPLICATE_CHOICE = Message(
    "DUPLICATE_CHOICE",
    "The wrong choice {text} is there twice. Change or delete one.",
    "Le faux choix {text} est en double. Changez-en un, ou supprimez-le.",
)
ONE_CHOICE = Message(
    "TOO_FEW_CHOICES",
    "{text} is the only choice. Write at least two, each in its own column of choices.",
    "{text} est le seul choix. Écrivez-en au moins deux, chacun dans sa colonne de choix.",
)
NO_CHOICES = Message(
    "TOO_FEW_CHOICES",
    "The answer {text} seems to name a choice, but the row has none. Write the choices. If the "
    'child must type {text}, write "text" in a column "type".',
    "La réponse {text} semble désigner un choix, mais la ligne n’en a pas. Écrivez les choix. Si "
    "l’enfant doit taper {text}, écrivez « texte » dans une colonne « type ».",
)
NO_SUCH_CHOICE = Message(
    "NO_SUCH_CHOICE",
    "The answer {text} is none of the choices {choices}. Make sure that it is among them, and "
    "give its text or its letter: A for the first.",
    "La réponse {text} n’est aucun des choix {choices}. Vérifiez qu’elle en fait partie, et "
    "donnez son texte ou sa lettre : A pour le premier.",
)
COUNTED_FROM_ZERO = Message(
    "NO_SUCH_CHOICE",
    "The answer is 0, but choices are counted from 1. If the sheet counts from 0, add 1 to the "
    "answer on every row, not only on this one.",
    "La réponse est 0, mais les choix se comptent à partir de 1. Si la feuille compte à partir de "
    "0, ajoutez 1 à la réponse de chaque ligne, pas seulement de celle-ci.",
)
SEVERAL_RIGHT = Message(
    "SEVERAL_RIGHT_CHOICES",
    "The answer {text} names several choices, and a card has one right choice. Name only one, "
    "and empty the cells of the other right ones.",
    "La réponse {text} désigne plusieurs choix, or une carte n’a qu’un bon choix. N’en désignez "
    "qu’un, et videz les cellules des autres bons choix.",
)
PLACE_OR_TEXT = Message(
    "AMBIGUOUS_ANSWER",
    "The answer {text} could be the answer itself, or the place of the choice {choice}. Name the "
    "right choice in full: {ways}.",
    "La réponse {text} peut être la réponse elle-même, ou la place du choix {choice}. Désignez le "
    "bon choix en entier : {ways}.",
)
WAY_TO_NAME = Words('"choice {letter}" for {choice}', "« choix {letter} » pour {choice}")

# Worlds

NO_WORLD = Message(
    "NO_WORLD",
    "The world is empty, and the rows above do not tell which it is. Write it.",
    "Le monde est vide, et les lignes du dessus ne disent pas lequel c’est. Écrivez-le.",
)
ONLY_A_WORLD = Message(
    "NO_PROMPT",
    "The row holds only the world {world}. Add a question, or delete it.",
    "La ligne ne contient que le monde {world}. Ajoutez une question, ou supprimez-la.",
)
TOO_MANY_WORLDS = Message(
    "TOO_MANY_WORLDS",
    "The board has seven worlds, and {world} would be one more after {seven}. Move its cards to "
    "one of those.",
    "Le plateau a sept mondes, et {world} en ferait un de plus après {seven}. Mettez ses cartes "
    "dans l’un de ceux-là.",
)
