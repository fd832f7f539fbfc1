"""The settings in which doors are played. They colour prose and pictures, and change no rule."""

from dataclasses import dataclass

ESCAPED = "Congratulations! You escaped…this time."


@dataclass(frozen=True)
class Setting:
    """A place to escape from."""

    name: str
    emblem: str
    colour: int
    material: str  # completes "the ... door"
    welcomes: tuple[str, ...]
    passages: tuple[str, ...]  # the walk from one door to the next
    places: tuple[str, ...]  # where each passage is
    freedom: str
    darkness: str


SETTINGS = {
    "manor": Setting(
        name="Hollowmere House",
        emblem="🏚️",
        colour=0x9B6FD1,
        material="oak",
        welcomes=(
            "Welcome to Hollowmere House. You only came in out of the rain, and the front door "
            "has bricked itself up behind you.",
            "Welcome to Hollowmere House. The invitation said dinner at eight. It said nothing "
            "about leaving.",
        ),
        passages=(
            "The portraits turn their heads to watch you down the hall.",
            "You cross a ballroom where the piano is quietly practising by itself.",
            "A back stair climbs two floors and somehow comes out lower down.",
            "In the pantry, every jar is labelled with tomorrow's date.",
            "A suit of armour coughs politely and points the way.",
            "You edge through a conservatory of ferns that lean in to listen.",
        ),
        places=(
            "the gallery",
            "the ballroom",
            "the back stair",
            "the pantry",
            "the armoury",
            "the conservatory",
        ),
        freedom="Wet grass, cold air, an open gate. Upstairs, a curtain twitches.",
        darkness="Your torch gutters out. Somewhere, one more place is laid for dinner.",
    ),
    "tomb": Setting(
        name="The Sunken Tomb",
        emblem="🏺",
        colour=0xD9A441,
        material="sandstone",
        welcomes=(
            "Welcome to the Sunken Tomb. The dune gave way, and your rope is still up there, "
            "neatly coiled.",
            "Welcome to the Sunken Tomb. You were told not to lean on the statue. Sand is "
            "already filling the way you came.",
        ),
        passages=(
            "Painted herons stalk along the wall, all heading the same way.",
            "You tiptoe past forty stone cats. Thirty-nine are asleep.",
            "The passage narrows until you must breathe out to get through.",
            "A beetle the size of a saucer leads you down a ramp.",
            "You step over the hat of an earlier explorer.",
            "Sand hisses from the ceiling like an hourglass.",
        ),
        places=(
            "the heron wall",
            "the hall of cats",
            "the narrows",
            "the beetle ramp",
            "the old camp",
            "the sand clock",
        ),
        freedom="You crawl out under more stars than you have ever seen. Your camel yawns.",
        darkness="Your torch dies, and the sand goes on whispering in the dark.",
    ),
    "station": Setting(
        name="Station Kepler-9",
        emblem="🛰️",
        colour=0x3FA9E0,
        material="titanium",
        welcomes=(
            "Welcome to Station Kepler-9. The crew has gone, the orbit is sagging, and the "
            "computer has locked everything for your comfort.",
            "Welcome to Station Kepler-9. You overslept by eleven years. One escape pod is left.",
        ),
        passages=(
            "You drift down a corridor, overtaking somebody's sandwich.",
            "The planet rolls past the window, rather closer than before.",
            "“Please stop opening things,” says the computer.",
            "You pull yourself through a greenhouse of weightless tomatoes.",
            "Gravity comes back without warning. You pick yourself up.",
            "A cleaning robot follows you, polishing your handprints.",
        ),
        places=(
            "the mess deck",
            "the lookout",
            "the computer core",
            "the greenhouse",
            "the spin ring",
            "the airlock",
        ),
        freedom="The pod kicks free. “Do come again,” says the computer, from inside the pod.",
        darkness="Your torch blinks out. “Time for another nap,” says the computer.",
    ),
    "library": Setting(
        name="The Midnight Library",
        emblem="📚",
        colour=0x3FB58A,
        material="walnut",
        welcomes=(
            "Welcome to the Midnight Library. You dozed off over chapter three, and the shelves "
            "have moved since closing time.",
            "Welcome to the Midnight Library. Your book is ninety years overdue, and the "
            "librarian would like you to stay until it is paid for.",
        ),
        passages=(
            "You wade through Geography, where the atlases are leaking.",
            "A ladder on wheels offers you a lift, and goes much too fast.",
            "Something in Natural History growls. You walk on.",
            "A flock of paperbacks takes off as you pass.",
            "In Mysteries, every last page is missing.",
            "The floor creaks. A thousand books say “Shh.”",
        ),
        places=(
            "Geography",
            "the high shelves",
            "Natural History",
            "Paperbacks",
            "Mysteries",
            "the reading room",
        ),
        freedom="You slip out into the dawn, with a return date stamped on your sleeve.",
        darkness="Your torch fades. Gentle hands shelve you under Unfinished Stories.",
    ),
    "submarine": Setting(
        name="The Drowned Nautilus",
        emblem="🐙",
        colour=0x2C8FA3,
        material="bronze",
        welcomes=(
            "Welcome aboard the Drowned Nautilus. The museum tour moved on without you, and the "
            "exhibit has decided to dive.",
            "Welcome aboard the Drowned Nautilus. You came down for the treasure, and something "
            "with eight arms has shut the hatch.",
        ),
        passages=(
            "The water is up to your ankles. It was not, a minute ago.",
            "An eye fills the porthole, blinks, and slides away.",
            "You duck through the galley, where a crab is wearing the cook's hat.",
            "The hull groans a long, low note. Something outside answers.",
            "You squeeze past an engine that ticks like a cooling oven.",
            "Glowing jellyfish light the gangway like paper lanterns.",
        ),
        places=(
            "the bilge",
            "the porthole",
            "the galley",
            "the ballast tank",
            "the engine room",
            "the gangway",
        ),
        freedom="You burst up into sunlight and gulls. Far below, a tentacle waves.",
        darkness="Your torch fizzles out. The octopus has a new pet.",
    ),
}
DEFAULT_SETTING = "manor"
