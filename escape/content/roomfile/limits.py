"""How big a room file and its parts may be. The sizes of text are in `rooms/prose.py`."""

LARGEST_FILE = 512 * 1024  # bytes
DEEPEST_TOML = 10  # brackets within brackets, or the parts of a dotted key
MOST_FAULTS = 100

MOST_SCENES = 500
MOST_QUESTIONS = 500
MOST_WAYS = 100  # in one scene; also the result lines of an ending
MOST_OPTIONS = 20
MOST_ARRANGED = 10  # items to put in order, or pairs to match
MOST_WORDS = 50  # listed by one branch, or accepted by one question
MOST_NAMES = 500  # of each of flags, items and counters
MOST_IN_FOOTER = 30  # items and unhidden counters

LONGEST_TITLE = 80
LONGEST_SUMMARY = 200
LONGEST_NAME = 30
LONGEST_SCENE_NAME = 50

LARGEST_WHOLE = 1_000_000_000  # a counter, a change to one, or a weight
MOST_DIGITS = 25
LARGEST_EXPONENT = 99

# In one chamber.
MOST_THINGS = 40
MOST_CLUES = 80
MOST_ITEMS = 24  # so that a full bag fits one of Discord's lists
MOST_NEEDS = 8  # clues for one lock
MOST_HINTS = 3
MOST_PARTS = 12  # digits or directions in a code
MOST_IN_ORDER = 10
MOST_GRID_ROWS, MOST_GRID_COLUMNS, WIDEST_GRID = 6, 10, 30

LONGEST_LABEL = 24  # the name of a thing or an item, or a button of an order
LONGEST_PASSAGE = 500  # any other text in a chamber
LONGEST_ALT = 500
LARGEST_TELLING = 2000  # all that one thing or one lock puts on the screen
