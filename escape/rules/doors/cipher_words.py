"""Common words for the cipher door. The tests check that none looks rude in cipher."""

_WORDS = """
ant bat bed bee box bus cap cat cup dog egg fox hat hen ink jam key map owl pen sun tea toy

ball barn bath bean bear bell bike bird boat bone book boot cake camp card cave city coat coin
corn crab desk dish door drum duck farm fern fire fish flag fork frog game gate gift goat gold
hand harp hill home iron kite lake lamb lamp leaf lion milk mint moon nest note oven park
path pear plum pond rain rice ring road rock roof rope rose sail salt sand seed ship shoe snow
soap sock song soup star swan taxi tent tide town tree wall wave wind wing wolf wood wool yard

apple badge beach bench berry bread brick broom brush cabin camel chair chalk chess cliff clock
cloud coast comet crown dance dream eagle earth fence field flame flute fruit giant glass
globe glove grape grass heart honey horse hotel house jelly jewel juice koala lemon light magic
mango melon mouse music night ocean olive onion otter paint panda paper pasta peach pearl piano
pizza plant plate queen radio river robin robot salad scarf shark sheep shell smile snail spoon
stamp stone storm sugar table tiger toast torch towel tower train tulip water whale wheel zebra

anchor animal autumn badger banana basket beetle bottle branch breeze bridge bubble bucket
butter button camera candle carpet carrot castle cheese cherry circle circus coffee cotton
crayon desert dinner dragon engine falcon family farmer flower forest friend garden
ginger guitar hammer helmet insect island jacket jigsaw jungle kettle kitten ladder
letter lizard magnet marble meadow mirror museum number orange oyster palace parcel
parrot pebble pencil pepper picnic pillow pirate planet pocket potato puppet puzzle rabbit
ribbon rocket saddle school shadow silver spider spring stream summer sunset teapot ticket
tomato tunnel turtle valley violin walnut walrus window winter wizard yellow
"""

WORDS_BY_LENGTH = {
    length: tuple(word for word in _WORDS.upper().split() if len(word) == length)
    for length in (3, 4, 5, 6)
}
