"""What bounds the time and the memory that one file can take."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 2 * MEGABYTE
MAX_UPLOAD_BYTES = 24 * MEGABYTE  # of a picture, or of a zipped workbook, which may hold pictures
MAX_CARDS = 5000
MAX_PROBLEMS = 100

MAX_PROMPT_LENGTH = 500
MAX_NAME_LENGTH = 60  # of a world or a skill
MAX_ENTRIES = 20  # right answers on a card, and as many wrong choices
MAX_LIST_LENGTH = 1000  # of answers in one cell
MAX_LITERAL_LIST_LENGTH = 1900  # the same with spaces and escapes, as Tablée writes it

# In a pack. With its text, they make a workbook that can be uploaded.
MAX_PICTURES = 1000
MAX_PICTURE_BYTES = 20 * MEGABYTE

MAX_HEADER_ROW = 100
MAX_ROWS = 20_000
MAX_COLUMNS = 100
MAX_CELLS = 100_000  # that hold something
MAX_CHARACTERS = 4_000_000  # a workbook stores a text once, and may show it in every cell

MAX_UNPACKED_BYTES = 16 * MEGABYTE
MAX_UNPACKED_PICTURE_BYTES = 48 * MEGABYTE
MAX_PARTS = 500
MAX_SHEETS = 20
MAX_ELEMENTS = 400_000
MAX_STYLE_ELEMENTS = 30_000  # each costs far more than a cell
MAX_BLANK_CELLS = 2_000_000
