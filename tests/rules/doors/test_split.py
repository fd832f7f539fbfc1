"""Split locks, checked from the words that players read rather than from the stored clues."""

import random
import re
from functools import cache
from itertools import permutations, product

import msgspec
import pytest
from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.rules.doors.split.floor import FloorLock
from escape.rules.doors.split.keypad import KeypadLock
from escape.rules.doors.split.kinds import SPLIT
from escape.rules.doors.split.order import OrderLock
from tests.support.rules import feed

DEALS = 60
every_lock = pytest.mark.parametrize(("kind", "players"), list(product(SPLIT, range(2, 7))))

# In these patterns @ is a digit's place, an animal or a landmark, and # is a number.
KEYPAD = {
    "The @ digit is odd": lambda code, a: a in (1, 3, 5, 7, 9),
    "The @ digit is even": lambda code, a: a in (2, 4, 6, 8),
    "The @ digit is #, # or #": lambda code, a, *listed: a in listed,
    "The @ digit is more than #": lambda code, a, n: a > n,
    "The @ digit is less than #": lambda code, a, n: a < n,
    "The @ digit is not #": lambda code, a, n: a != n,
    "The @ digit is bigger than the @": lambda code, a, b: a > b,
    "The @ digit is twice the @": lambda code, a, b: a == b + b,
    "The @ digit is the @ digit plus #": lambda code, a, b, n: a - b == n,
    "The @ and @ digits are the same": lambda code, a, b: a == b,
    "The @ and @ digits add up to #": lambda code, a, b, n: a + b == n,
    "The three digits add up to #": lambda code, n: sum(map(int, code)) == n,
    "At least one digit is #": lambda code, n: str(n) in code,
    "None of the digits is #": lambda code, n: str(n) not in code,
    "All three digits are different": lambda code: len(set(code)) == 3,
    "the @ digit is #": lambda code, a, n: a == n,
}
ORDER = {
    "@ is not first": lambda _, a: a > 1,
    "@ is not last": lambda _, a: a < 5,
    "@ is either first or last": lambda _, a: a in (1, 5),
    "@ is neither first nor last": lambda _, a: a in (2, 3, 4),
    "@ comes somewhere before @": lambda _, a, b: a < b,
    "@ comes straight after @": lambda _, a, b: a - 1 == b,
    "@ comes just before or just after @": lambda _, a, b: a in (b - 1, b + 1),
    "At least one animal comes between @ and @": lambda _, a, b: a not in (b - 1, b + 1),
    "Exactly one animal comes between @ and @": lambda _, a, b: a in (b - 2, b + 2),
    "Exactly two animals come between @ and @": lambda _, a, b: a in (b - 3, b + 3),
    "@ is first": lambda _, a: a == 1,
    "@ is second": lambda _, a: a == 2,
    "@ is third": lambda _, a: a == 3,
    "@ is fourth": lambda _, a: a == 4,
    "@ is last": lambda _, a: a == 5,
}
FLOOR = {
    "not in row ([A-D])": lambda key, row: key[0] != row,
    "not in column #": lambda key, n: int(key[1]) != n,
    "in column #, # or #": lambda key, *listed: int(key[1]) in listed,
    "in column # or #": lambda key, *listed: int(key[1]) in listed,
    "on the edge of the floor": lambda key: key[0] in "AD" or key[1] in "15",
    "not in a corner": lambda key: key not in ("A1", "A5", "D1", "D5"),
    "under a tile with (nothing) on it": lambda key, taken: key not in taken,
    "nearer the top than the @": lambda key, at: key[0] < at[0],
    "nearer the bottom than the @": lambda key, at: key[0] > at[0],
    "further left than the @": lambda key, at: key[1] < at[1],
    "further right than the @": lambda key, at: key[1] > at[1],
    "in the same row or column as the @": lambda key, at: bool(set(key) & set(at)),
    "in neither the row nor the column of the @": lambda key, at: not set(key) & set(at),
    "not exactly # step from the @": lambda key, n, at: steps(key, at) != n,
    "at most # steps from the @": lambda key, n, at: steps(key, at) <= n,
    "at least # steps from the @": lambda key, n, at: steps(key, at) >= n,
}
CODES = frozenset(str(code) for code in range(111, 1000) if "0" not in str(code))
TILES = frozenset(map("".join, product("ABCD", "12345")))


def steps(tile, other):
    return sum(abs(ord(a) - ord(b)) for a, b in zip(tile, other, strict=True))


def parse(patterns, sentence):
    for pattern, test in patterns.items():
        regex = pattern.replace("@", r"([A-Za-z]+)").replace("#", r"(\d+)")
        if match := re.fullmatch(regex + r"\.", sentence):
            return test, [int(word) if word.isdigit() else word for word in match.groups()]
    pytest.fail(f"not understood: {sentence}")


@cache
def codes_fitting(sentence):
    test, words = parse(KEYPAD, sentence)
    places = {"first": 0, "middle": 1, "last": 2}
    return {c for c in CODES if test(c, *(int(c[places[w]]) if w in places else w for w in words))}


class Reader:
    """Somebody who has only the picture and the sentences. Answers are as the lock names them."""

    def __init__(self, lock):
        self.kind = type(lock)
        self.landmarks = dict(re.findall(r"(\w+) on ([A-D]\d)", lock.picture()))
        if self.kind is OrderLock:
            animals = re.findall("[A-Za-z]+", lock.picture())
            self.orders = {", ".join(order): order for order in permutations(animals)}
            self.answers = set(self.orders)
        else:
            self.answers = CODES if self.kind is KeypadLock else TILES
        self.allowed_by = cache(self._allowed_by)

    def _allowed_by(self, sentence):
        if self.kind is KeypadLock:
            return codes_fitting(sentence)
        if self.kind is OrderLock:
            test, animals = parse(ORDER, sentence)
            orders = self.orders.items()
            return {name for name, o in orders if test(o, *(o.index(a) + 1 for a in animals))}
        test, words = parse(FLOOR, sentence.removeprefix("The key is "))
        things = {**self.landmarks, "nothing": self.landmarks.values()}
        return {tile for tile in TILES if test(tile, *(things.get(w, w) for w in words))}

    def fitting(self, sentences):
        return self.answers.intersection(*map(self.allowed_by, sentences))


@cache
def dealt(kind, players):
    rng = random.Random(players)
    locks = [kind(rng, size=players) for _ in range(DEALS)]
    return [(lock, Reader(lock), [lock.hand(seat) for seat in range(players)]) for lock in locks]


def fresh(kind):
    return dealt(kind, 3)[0][0].copy()


def try_answer(lock, answer):
    (entry,) = lock.inputs(answer)
    return lock.attempt(entry) if isinstance(entry, int) else lock.answer(entry)


def wrong_answers(lock):
    return [answer for answer in lock.answers() if answer != lock.state.secret]


def numbered_clues(lock):
    return dict(re.findall(r"^(\d)\. (.*)$", lock.proven(), re.MULTILINE))


@every_lock
def test_all_the_hands_give_one_answer_and_it_opens_the_lock(kind, players):
    for lock, reader, hands in dealt(kind, players):
        (answer,) = reader.fitting(clue for hand in hands for clue in hand)
        lock = lock.copy()
        assert answer in lock.solution()
        feed(lock, lock.labels().index(answer) + 1 if kind is FloorLock else answer)
        assert lock.is_unlocked()


@every_lock
def test_leaving_out_any_hand_gives_at_least_three_answers(kind, players):
    for _, reader, hands in dealt(kind, players):
        for absent in range(players):
            others = hands[:absent] + hands[absent + 1 :]
            assert len(reader.fitting(clue for hand in others for clue in hand)) >= 3


@every_lock
def test_hands_are_equal_and_none_nearly_gives_the_answer(kind, players):
    fewest = {KeypadLock: 20, OrderLock: 12, FloorLock: 6}[kind]
    for _, reader, hands in dealt(kind, players):
        (each,) = {len(hand) for hand in hands}
        assert 4 <= each * players <= 6
        assert all(len(reader.fitting(hand)) >= fewest for hand in hands)
        assert all(len(clue) <= 70 for hand in hands for clue in hand)


@every_lock
def test_deals_vary(kind, players):
    locks = [lock for lock, _, _ in dealt(kind, players)]
    assert len({lock.state.face for lock in locks}) == DEALS
    assert len({lock.state.secret for lock in locks}) >= 10


@pytest.mark.parametrize("kind", SPLIT)
def test_every_clue_that_can_be_dealt_means_what_it_says(kind):
    lock = fresh(kind)
    reader, names = Reader(lock), [lock.name(answer) for answer in kind.answers()]
    for clue in kind.sayable(lock.state.face):
        meant = {name for bit, name in enumerate(names) if kind.allowed_by(clue) >> bit & 1}
        assert reader.allowed_by(lock.words(clue)) == meant


@every_lock
def test_nothing_public_depends_on_the_hands_or_the_answer(kind, players):
    def public(lock):
        log = [(lock.name(tried.move), lock.meaning(tried)) for tried in lock.state.tries]
        shown = (lock.examine_door(), lock.picture(), lock.clue(), lock.labels(), lock.nudge())
        return (*shown, lock.menu_options(), log, kind is FloorLock or lock.wanted())

    for lock, _, _ in dealt(kind, players)[:5]:
        lock = lock.copy()
        for answer in wrong_answers(lock)[::7][:3]:
            face = replace(lock.state.face, hands=None)
            assert public(kind.restore(replace(lock.state, face=face, secret=None))) == public(lock)
            try_answer(lock, answer)


@pytest.mark.parametrize("kind", SPLIT)
def test_every_wrong_answer_is_told_only_that_it_is_wrong(kind):
    replies = set()
    for answer in wrong_answers(fresh(kind)):
        lock = fresh(kind)
        assert try_answer(lock, answer) == f"You try {lock.name(answer)}."
        replies.add((lock.is_unlocked(), lock.state.tries[-1].reply, lock.clue()))
    assert replies == {(False, 1, "Not right.")}


@pytest.mark.parametrize("kind", SPLIT)
def test_repeating_a_refused_answer_is_free(kind):
    lock = fresh(kind)
    first, second, *_ = wrong_answers(lock)
    try_answer(lock, first)
    try_answer(lock, second)
    before = lock.state
    assert "tried already" in try_answer(lock, first)
    assert lock.state == before
    assert (len(before.tries), before.draft) == (2, ())


@pytest.mark.parametrize("kind", SPLIT)
def test_only_seated_players_have_a_hand(kind):
    assert kind.sizes() == range(2, 7)
    for seat in (-1, 3):
        with pytest.raises(ValueError, match="seat"):
            fresh(kind).hand(seat)


@pytest.mark.parametrize(("kind", "players"), list(product((KeypadLock, OrderLock), range(2, 7))))
def test_each_step_of_the_debrief_follows_from_a_few_clues(kind, players):
    for lock, reader, hands in dealt(kind, players):
        clues, found = numbered_clues(lock), []
        assert [*clues.values()] == [clue for hand in hands for clue in hand]
        for cited, finding in re.findall(
            r"lues? (.*?) shows? that (.*?\.)", lock.reason(lock.best_move())
        ):
            grounds = [clues[number] for number in re.findall(r"\d", cited)]
            assert len(grounds) <= (4 if players == 6 else 3)
            assert reader.fitting(grounds + found) <= reader.allowed_by(finding)
            found.append(finding)
        assert reader.fitting(found) == {lock.name(lock.state.secret)}


@pytest.mark.parametrize("players", range(2, 7))
def test_the_debrief_crosses_off_the_right_tiles(players):
    for lock, reader, _ in dealt(FloorLock, players):
        clues, left = numbered_clues(lock), TILES
        for number, said in re.findall(r"Clue (\d) leaves (.*?)\.", lock.reason(lock.best_move())):
            left &= reader.allowed_by(clues[number])
            assert said == f"{len(left)} tiles" or set(re.findall(r"[A-D]\d", said)) == left
        assert left == {lock.name(lock.state.secret)}


def saved(kind, face, secret):
    state = f'{{"size": 2, "setting": "tomb", "variant": 0, "face": {face}, "secret": {secret}}}'
    return kind.restore(msgspec.json.decode(state, type=kind.state_type))


def keypad():
    return saved(KeypadLock, '{"hands": [[["more-by", [2, 0], 3]], []]}', [4, 1, 7])


def parade():
    names = '["Bear", "Horse", "Lion", "Rat", "Tiger"]'
    face = f'{{"names": {names}, "hands": [[["straight-after", [0, 4], 0]], []]}}'
    return saved(OrderLock, face, [4, 0, 2, 1, 3])


def floor():
    scene = '"names": ["vase", "bell", "statue"], "spots": [1, 7, 19]'
    return saved(FloorLock, f'{{{scene}, "hands": [[["far", [7], 2]], []]}}', [2, 0])


def test_saved_clues_keep_their_meaning():
    assert keypad().hand(0) == ["The last digit is the first digit plus 3."]
    assert parade().hand(0) == ["Bear comes straight after Tiger."]
    assert floor().hand(0) == ["The key is at least 2 steps from the bell."]


def test_the_floor_shows_landmarks_lifted_tiles_and_the_key():
    lock = floor()
    for tile in ("A4", "B3", "C1"):
        lock.attempt(lock.labels().index(tile) + 1)
    assert lock.picture().splitlines()[1:] == [
        "⬜ 🏺 ⬜ ❌ ⬜ A · vase on A2",
        "⬜ ⬜ ❌ ⬜ ⬜ B · bell on B3",
        "🗝️ ⬜ ⬜ ⬜ ⬜ C",
        "⬜ ⬜ ⬜ ⬜ 🗿 D · statue on D5",
    ]


@pytest.mark.parametrize(
    ("make", "typed"),
    [
        *product([keypad], ["417", " 4 1 7 ", "4,1,7.", "4-1-7", "４，１，７", "“417”"]),
        *product(
            [parade], ["TBLHR", "t b l h r", "T,b, L,h,R.", "ｔｂｌｈｒ", "T > B > L > H > R"]
        ),
        *product([parade], ["tiger BEAR lion horse rat", "Tiger, then B, L, Horse and Rat"]),
    ],
)
def test_typing_is_forgiving(make, typed):
    lock = make()
    lock.answer(typed)
    assert lock.is_unlocked()


@pytest.mark.parametrize(
    ("make", "typed", "cause"),
    [
        (keypad, " , ", "No answer"),
        (keypad, "41", "2 digits"),
        (keypad, "4177", "4 digits"),
        (keypad, "407", "no 0"),
        (keypad, "four", "other than digits"),
        (keypad, "41²", "other than digits"),
        (keypad, "417" + " " * 200, "too long"),
        (parade, "TBL", "leaves out Horse and Rat"),
        (parade, "TBLHH", "Horse more than once"),
        (parade, "TBLHRT", "Tiger more than once"),
        (parade, "TBLHX", "does not match"),
        (parade, "tiger bear lion horse rhino", "“rhino” does not match"),
    ],
)
def test_what_cannot_be_an_answer_is_refused_with_its_cause(make, typed, cause):
    lock = make()
    with pytest.raises(BadInput, match=f"{cause}.* Enter "):
        lock.answer(typed)
    assert lock.state == make().state
