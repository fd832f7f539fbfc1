"""Blackboard's pools from before it took up QTI, which publishers' test banks still use."""

from xml.etree.ElementTree import Element

from escape.common.wording import quote
from escape.content.quizzes import credit
from escape.content.quizzes.credit import FULL_CREDIT, Credited, joined
from escape.content.quizzes.entries import BankEntry
from escape.content.quizzes.loose_xml import words_in
from escape.content.quizzes.pictures import picture_mark
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.qti.responses import UNKNOWN_OPTION


def read_pooled(question: Element, entry: BankEntry) -> None:
    """Read a QUESTION_… element into an entry. Raises `Unplayable`."""
    kind, body = question.tag.removeprefix("question_"), question.find("body")
    is_html = True if question.find("body/flags/ishtml[@value='true']") is not None else None
    entry.text = "" if body is None else _shown(entry, body, is_html)
    credit.require_few(len(question) // 2)
    answers = {one.get("id"): _shown(entry, one) for one in question.iterfind("answer")}
    choices = {one.get("id"): _shown(entry, one) for one in question.iterfind("choice")}
    keys = question.findall("gradable/correctanswer")
    right = [key.get("answer_id") for key in keys]
    if not answers.keys() >= set(right):
        raise Unplayable(UNKNOWN_OPTION)
    options = [Credited(text, FULL_CREDIT if at in right else 0) for at, text in answers.items()]
    if kind in ("multiplechoice", "truefalse"):
        entry.ask(credit.pick_one(options, entry.notes))
    elif kind == "multipleanswer":
        entry.ask(credit.pick_all(options, entry.notes))
    elif kind == "fillinblank":
        entry.ask(credit.typed(list(map(Credited, answers.values())), entry.notes))
    elif kind == "order":
        entry.ask(credit.in_order(answers[name] for name in right))
    elif kind == "match":
        pairs = [(answers[k.get("answer_id")], choices.get(k.get("choice_id"), "")) for k in keys]
        entry.ask_pairs([*(("", choice) for choice in choices.values()), *pairs])
    else:
        unknown = f"It is of Blackboard's type {quote(kind)}, which a room cannot play."
        raise Unplayable(credit.ESSAY if kind == "essay" else unknown)
    praise = words_in(question.find("gradable/feedback_when_correct"))
    entry.explanation = entry.aside(lambda: entry.shown(praise))
    if words_in(question.find("gradable/feedback_when_incorrect")) not in ("", praise):
        entry.notes.append(credit.WRONG_FEEDBACK)


def _shown(entry: BankEntry, part: Element, is_html: bool | None = None) -> str:
    addresses = filter(None, (image.get("value") for image in part.iter("image")))
    pictures = (picture_mark(entry.around.locate(address)) for address in addresses)
    return joined([entry.shown(words_in(part.find("text")), is_html), *pictures])
