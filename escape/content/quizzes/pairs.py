"""A matching question, taken apart."""

from collections.abc import Iterator

from msgspec.structs import replace

from escape.content.roomfile.limits import MOST_ARRANGED
from escape.rules.rooms.model import Question

GAP = "_____"


def each_pair(question: Question) -> Iterator[Question]:
    """A question for each pair of a matching question. Any other question is left whole."""
    if not question.prompts:
        yield question
    for prompt, right in zip(question.prompts, question.right, strict=False):
        text = f"{question.text}\n\n{prompt} → {GAP}"
        yield replace(question, text=text, right=(right,), arranged=False, prompts=())


def in_parts(question: Question) -> Iterator[Question]:
    """A matching question as several of even length, if it has too many pairs for one screen."""
    pairs, parts = len(question.prompts), -(-len(question.prompts) // MOST_ARRANGED)
    if parts < 2:
        yield question
        return
    extra = [index for index in range(len(question.options)) if index not in question.right]
    for part in range(parts):
        stretch = slice(part * pairs // parts, (part + 1) * pairs // parts)
        right = question.right[stretch]
        kept = list(dict.fromkeys((*right, *extra)))
        pictures = question.option_pictures and tuple([question.option_pictures[i] for i in kept])
        yield replace(
            question,
            text=f"{question.text} ({part + 1}/{parts})",
            prompts=question.prompts[stretch],
            options=tuple([question.options[index] for index in kept]),
            option_pictures=pictures,
            right=tuple(map(kept.index, right)),
        )
