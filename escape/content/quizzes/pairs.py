"""A matching question, taken apart."""

from collections.abc import Iterator

from msgspec.structs import replace

from escape.rules.rooms.model import Question

GAP = "_____"


def each_pair(question: Question) -> Iterator[Question]:
    """A question for each pair of a matching question. Any other question is left whole."""
    if not question.prompts:
        yield question
    for prompt, right in zip(question.prompts, question.right, strict=False):
        text = f"{question.text}\n\n{prompt} → {GAP}"
        yield replace(question, text=text, right=(right,), arranged=False, prompts=())
