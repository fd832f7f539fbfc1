"""How big a picture may be, as it comes and as it is kept."""

LARGEST_PICTURE = 20 * 1024 * 1024  # bytes
MOST_PIXELS = 25_000_000
MOST_JPEG_PIXELS = 64_000_000  # more, since a JPEG can be decoded at a fraction of its size
LONGEST_SIDE = 30_000

PREPARED_SIDE = 1280
LARGEST_PREPARED = 200_000  # bytes

MOST_PLATE_PICTURES = 4
MOST_PLATE_ENTRIES = 20
MOST_ON_SHEET = 12
