"""What can be done with a whole list of cards: joining their answers, and making options."""

import re
from collections import defaultdict
from itertools import islice
from random import Random

from msgspec.structs import replace

from escape.common.answers import LONGEST_ANSWER, number_in
from escape.content.quizzes.playable import LARGEST_QUESTION
from escape.content.quizzes.sheets.words import sheet_words, unaccented
from escape.content.roomfile.limits import MOST_WORDS
from escape.rules.rooms.model import Question

MOST_CARD_OPTIONS = 4
_MOST_TRIED = 40  # cards, from the same topic and again from all, in search of wrong options
_MOST_SENSES = 12
_LONGEST_WRONG = LARGEST_QUESTION // (MOST_CARD_OPTIONS + 1)
_ASIDE = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")
_BETWEEN_SENSES = re.compile(r"[;|\n]|(?<![0-9])[,/]|[,/](?![0-9])| or ")
_WORD = re.compile(r"[^\s'’.!?¿¡-]+|(?<=[0-9])\.|-(?=[0-9])")


def sharing_backs(cards: list[Question]) -> list[Question]:
    """The cards, each also accepting the back of any other with the same front."""
    backs: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for card in cards:
        typable = (back for back in card.accepted if len(back) <= LONGEST_ANSWER)
        backs[card.instruction, card.text] |= dict.fromkeys(typable)
    shared = []
    for card in cards:
        others = islice(backs[card.instruction, card.text], MOST_WORDS + 1)
        shared.append(replace(card, accepted=tuple(dict.fromkeys((*card.accepted, *others)))))
    return shared


def _senses(*sides: str) -> frozenset[str]:
    """All that a side may mean, loosely, since a false likeness costs only one wrong option."""
    senses = set()
    for side in sides:
        bare = unaccented(_ASIDE.sub(" ", side)).casefold()
        for part in (side, bare, *_BETWEEN_SENSES.split(bare, _MOST_SENSES)):
            words = _WORD.findall(part)
            if len(words) > 1 and words[0] in sheet_words().articles:
                del words[0]
            number = number_in(part) if len(part) < 30 and re.search("[0-9]", part) else None
            senses.add("".join(words) if number is None else str(number))
    return frozenset(senses - {""} or sides)


def with_options(cards: list[Question]) -> list[Question]:
    """Each card with others' backs as wrong options. One that no other suits is left typed."""
    fronts = [_senses(card.text) for card in cards]
    backs = [_senses(*card.accepted) for card in cards]
    right_for: defaultdict[str, set[str]] = defaultdict(set)  # by a sense of a front
    topics: defaultdict[str, list[int]] = defaultdict(list)
    for index, card in enumerate(cards):
        topics[card.topic].append(index)
        for sense in fronts[index]:
            right_for[sense] |= backs[index]
    rng, made = Random(0), []
    for index, card in enumerate(cards):
        options, taken = [card.accepted[0]], set(backs[index])
        pools = (topics[card.topic], range(len(cards)))
        for other in (x for pool in pools for x in rng.sample(pool, min(len(pool), _MOST_TRIED))):
            is_right = any(not right_for[x].isdisjoint(backs[other]) for x in fronts[index])
            back = cards[other].accepted[0]
            if not is_right and taken.isdisjoint(backs[other]) and len(back) <= _LONGEST_WRONG:
                options.append(back)
                taken |= backs[other]
            if len(options) == MOST_CARD_OPTIONS:
                break
        if len(options) == 1:
            made.append(card)
            continue
        rng.shuffle(options)
        right = (options.index(card.accepted[0]),)
        made.append(replace(card, options=tuple(options), right=right, accepted=()))
    return made
