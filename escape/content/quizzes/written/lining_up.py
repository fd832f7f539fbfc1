"""Giving each question its answer from a list, but only if the two plainly line up."""

import re

from escape.common.answers import word_key
from escape.content.quizzes.playable import ONLY_FOR_A_MARKER
from escape.content.quizzes.written.entries import WrittenEntry, WrittenKey
from escape.content.quizzes.written.labels import labelled
from escape.content.quizzes.written.lines import WrittenLine
from escape.content.quizzes.written.listed_keys import KeyGroup, ListedKey
from escape.content.quizzes.written.sentences import section_named, tells

Numbered = dict[int, WrittenEntry]


def sections_of(entries: list[WrittenEntry]) -> list[Numbered]:
    """The questions by number, in a new section wherever the numbers start again."""
    numbered = [(entry.number, entry) for entry in entries if entry.number is not None]
    # Markdown counts for itself when every item is written `1.`.
    if len({(number, entry.topic) for number, entry in numbered}) < 2 and len(numbered) != 1:
        return [dict(enumerate(entries, 1))] if entries else []
    sections: list[Numbered] = []
    last = 0
    for number, entry in numbered:
        if not sections or number <= last:
            sections.append({})
        sections[-1][number], last = entry, number
    # Numbered rules above the questions are not a section of them.
    while len(sections) > 1 and _are_rules(sections[0]):
        del sections[0]
    return sections


def _are_rules(section: Numbered) -> bool:
    return any(tells(one.text) for one in section.values()) and not _has_questions(section)


def _has_questions(section: Numbered) -> bool:
    return any(one.asks or one.items for one in section.values())


def give_keys(sections: list[Numbered], groups: list[KeyGroup]) -> str:
    """Add the listed answers to their questions. Returns a sentence for any that do not fit."""
    if len(sections) != len(groups):
        sections = [one for one in sections if not all(entry.has_key for entry in one.values())]
    is_titled = any(group.title and not section_named(group.title) for group in groups)
    if len(sections) > len(groups) and not is_titled:
        # A lesson's numbered steps, above its quiz.
        sections = [one for one in sections if one is sections[-1] or _has_questions(one)]
    if len(sections) != len(groups):
        problem = (
            "The list of answers does not line up with the questions, since their numbers do not "
            "start again at the same places."
        )
        _refuse(sections, problem)
        return problem
    problem = ""
    for section, group in zip(sections, _in_order_of(sections, groups), strict=True):
        if mismatch := _mismatch(section, group):
            problem = f"The list of answers does not line up with the questions: {mismatch}."
            _refuse([section], problem)
            continue
        for key in group.keys:
            if key.number in section:
                _give(section[key.number], key)
            else:
                problem = f"The list has an answer {key.number}, but no question has that number."
    return problem


def _in_order_of(sections: list[Numbered], groups: list[KeyGroup]) -> list[KeyGroup]:
    """By their titles, if both have the same ones."""
    titled = {word_key(group.title.strip(":")): group for group in groups}
    topics = [word_key(next(iter(section.values())).topic.strip(":")) for section in sections]
    return [titled[topic] for topic in topics] if sorted(topics) == sorted(titled) else groups


def _mismatch(section: Numbered, group: KeyGroup) -> str:
    """A question that was added or removed shifts every later number, so the ends must agree."""
    title, topic = section_named(group.title), section_named(next(iter(section.values())).topic)
    if title[:3].casefold() == topic[:3].casefold() and title.casefold() != topic.casefold():
        return f"it has {title} where they have {topic}"
    listed = [key.number for key in group.keys]
    keyless = [number for number, entry in section.items() if not entry.has_key]
    # Essays at the end have no place in the list, which only numbers of their own can show.
    if all(entry.number == number for number, entry in section.items()):
        keyless = [number for number in keyless if len(section[number].options) > 1] or keyless
    last_needed = max(keyless, default=0)
    if max(listed) > max(section) or max(listed) < last_needed or min(listed) < min(section):
        return (
            f"it runs from {min(listed)} to {max(listed)}, and they run from {min(section)} to "
            f"{max(section)}"
        )
    return ""


def _refuse(sections: list[Numbered], problem: str) -> None:
    for section in sections:
        for entry in section.values():
            if not entry.has_key:
                entry.fault = problem


def _give(entry: WrittenEntry, key: ListedKey) -> None:
    text, more = key.text, key.more
    if key.is_rubric and not (entry.options or entry.has_key) and " " in text:
        entry.fault = ONLY_FOR_A_MARKER
        return
    first = entry.stem[0].text if entry.stem else ""
    # `children` and `look after` do not repeat the questions `child` and `look`.
    is_set_off = not first[-1:].isalnum() or re.match(r" ?[–—:→]| -", text[len(first) :])
    if first and text.startswith(first) and is_set_off:
        text = text.removeprefix(first).lstrip(" -–—:→")
    if own := next((one for one in more if one.role == "answer" and one.body.text), None):
        text, more = own.body.text, [one for one in more if one is not own]
    elif more and (not text or text.endswith("?") or _only_leads_on(entry, text)):
        more = [one for one in more if one.body.text]
        text, more = (more[0].unbulleted, more[1:]) if more else ("", [])
    while more and not entry.options and more[0].role == "text" and more[0].line.text[0].islower():
        text, more = f"{text} {more[0].line.text}", more[1:]
    while more and entry.options and more[0].is_lettered and not more[0].line.after_gap:
        text, more = f"{text}\n{more[0].unbulleted}", more[1:]
    entry.keys.append(WrittenKey(_without_marks(_without_label(text), entry)))
    entry.explanation += [one.body if one.role == "explanation" else one.line for one in more]
    if key.note:
        entry.explanation.append(WrittenLine(entry.start, key.note))


def _only_leads_on(entry: WrittenEntry, text: str) -> bool:
    """Whether the key is below these words, and not some working that they start."""
    is_label = labelled(WrittenLine(0, text)).role in ("answer", "solution")
    return text.endswith(":") and bool(entry.options or is_label)


def _without_marks(text: str, entry: WrittenEntry) -> str:
    """A mark scheme's `newton (1)`, under a question that is worth `[1 mark]`."""
    worth = re.search(r"[(\[]([0-9]{1,2}) marks?[)\]]$", entry.text[-20:])
    return re.sub(rf" [(\[]{worth[1]}(?: marks?)?[)\]]$", "", text) if worth else text


def _without_label(text: str) -> str:
    """`Answer: B` as `B`."""
    piece = labelled(WrittenLine(0, text))
    is_labelled = piece.role in ("answer", "solution") and piece.body.text and not piece.is_doubtful
    return piece.body.text if is_labelled else text


def refuse_unnumbered_list(entries: list[WrittenEntry]) -> None:
    """`Answers: B, C, A` under three questions is not the key of the last."""
    if len(entries) < 2 or any(entry.has_key for entry in entries[:-1]):
        return
    last = entries[-1]
    if last.keys and len(re.split(r"[,;\n]|(?<=\b\w) (?=\w\b)", last.keys[-1].text)) >= len(
        entries
    ):
        for entry in entries:
            entry.fault = (
                "The answers at the end have no numbers. Write them as 1. B, 2. C and so on."
            )
