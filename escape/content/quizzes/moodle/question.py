"""One question in Moodle XML, of any type."""

import re
from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from escape.common.answers import number_in
from escape.common.wording import quote
from escape.content.quizzes import credit
from escape.content.quizzes.credit import FULL_CREDIT, Credited, joined, rough_number
from escape.content.quizzes.entries import Ask, BankEntry, gap_mark
from escape.content.quizzes.loose_xml import words_in
from escape.content.quizzes.moodle.cloze import read_cloze
from escape.content.quizzes.moodle.fields import MoodleFields, source_of
from escape.content.quizzes.playable import Unplayable
from escape.rules.rooms.model import Question

_ON_A_PICTURE = "It is answered by dragging onto a picture, which a room cannot do."
_NOT_PLAYED = {
    "essay": credit.ESSAY,
    **dict.fromkeys(("calculated", "calculatedsimple", "calculatedmulti"), credit.CALCULATED),
    **dict.fromkeys(("ddimageortext", "ddmarker"), _ON_A_PICTURE),
    **dict.fromkeys(("random", "randomsamatch"), "It only draws other questions at random."),
}
_NO = ("0", "false", "no")
_NUMBERED_GAP = re.compile(r"\[\[([0-9]{1,4})\]\]")
_STOCK_PRAISE = 45  # characters; Moodle fills in "Your answer is correct." in every language


class MoodleQuestion:
    """Reads a <question> into an entry."""

    def __init__(self, question: Element, entry: BankEntry, files: dict[str, bytes]) -> None:
        self._question, self._entry = question, entry
        self._fields = MoodleFields(question, entry, files)
        self._answers = question.findall("answer")

    def read(self) -> None:
        """Raises `Unplayable`."""
        entry, fields, kind = self._entry, self._fields, self._question.get("type", "").lower()
        entry.title = source_of(self._question.find("name"))
        if kind in ("cloze", "multianswer"):
            source = fields.as_typed(fields.stem) + fields.old_picture()
            read_cloze(entry, source, partial(fields.show, fields.stem))
        else:
            entry.text = joined([fields.show(fields.stem), fields.old_picture()])
            credit.require_few(len(self._answers))
            self._reader(kind)()
        praise = fields.aside(self._question.find("correctfeedback"))
        general = fields.aside(self._question.find("generalfeedback"))
        entry.explanation = joined([praise if len(praise) > _STOCK_PRAISE else "", general])
        if len(fields.aside(self._question.find("incorrectfeedback"))) > _STOCK_PRAISE:
            entry.notes.append(credit.WRONG_FEEDBACK)
        entry.hint = joined(map(fields.aside, self._question.findall("hint")))

    def _reader(self, kind: str) -> Callable[[], None]:
        readers: dict[str, Callable[[], None]] = {
            "description": lambda: None,
            "multichoice": self._choice,
            "multichoiceset": partial(self._choice, picks_all=True),
            "oumultiresponse": partial(self._choice, picks_all=True),
            "truefalse": self._true_or_false,
            "shortanswer": self._short,
            "numerical": self._numerical,
            "ordering": self._ordering,
            **dict.fromkeys(("matching", "match", "ddmatch"), self._matching),
            **dict.fromkeys(("gapselect", "ddwtos"), self._missing_words),
            **dict.fromkeys(("kprime", "mtf"), self._statements),
        }
        if kind not in readers:
            unknown = f"It is of Moodle's type {quote(kind)}, which a room cannot play."
            raise Unplayable(_NOT_PLAYED.get(kind, unknown))
        return readers[kind]

    def _setting(self, name: str) -> str:
        return words_in(self._question.find(name)).lower()

    def _credited(self, answer: Element, text: str) -> Credited:
        earned = rough_number(answer.get("fraction"))
        if "fraction" not in answer.attrib:
            earned = FULL_CREDIT * rough_number(answer.findtext("fraction"))
        return Credited(text, earned, self._fields.aside(answer.find("feedback")))

    def _options(self) -> list[Credited]:
        filled = [answer for answer in self._answers if source_of(answer)]  # as Moodle has it
        sources = [source_of(answer) for answer in filled]
        texts = self._entry.options(sources, lambda index: self._fields.show(filled[index]))
        return [self._credited(*option) for option in zip(filled, texts, strict=True)]

    def _choice(self, picks_all: bool = False) -> None:
        options, single = self._options(), self._setting("single")
        shares = [option.credit for option in options if option.credit > 0]
        if len(shares) > 1 and max(shares) < FULL_CREDIT and abs(sum(shares) - FULL_CREDIT) <= 1:
            if single and single not in _NO:
                raise Unplayable("Its weights do not show whether to pick one option or several.")
            picks_all = True
        pick = credit.pick_all if picks_all or single in _NO else credit.pick_one
        question = pick(options, self._entry.notes)
        self._entry.ask(replace(question, keep_order=self._setting("shuffleanswers") in _NO))

    def _true_or_false(self) -> None:
        options = self._options()
        right = credit.best(options, self._entry.notes)
        if len(right) > 1:
            raise Unplayable("Both true and false are marked as right.")
        if right[0].text.lower() in ("true", "false"):
            self._entry.ask_true_or_false(right[0].text.lower() == "true", right[0].feedback)
        else:
            self._entry.ask(replace(credit.pick_one(options, []), keep_order=True))

    def _short(self) -> None:
        answers = [self._credited(each, self._fields.as_typed(each)) for each in self._answers]
        is_exact = self._setting("usecase") in ("1", "true")
        self._entry.ask(credit.typed(answers, self._entry.notes, exact=is_exact, wildcards=True))

    def _numerical(self) -> None:
        answers = [
            self._credited(answer, f"{source_of(answer)}:{words_in(answer.find('tolerance'))}")
            for answer in self._answers
        ]
        units = {
            words_in(unit.find("unit_name")): number_in(words_in(unit.find("multiplier")))
            for unit in self._question.iterfind("units/unit")
        }
        if unit := next((name for name, multiplier in units.items() if multiplier == 1), ""):
            self._entry.instruction = f"Give the number only, in {unit}."
        if units.keys() - {unit, ""}:
            self._entry.notes.append("Answers in its other units are not accepted.")
        self._entry.ask(credit.numeric(answers, self._entry.notes))

    def _ordering(self) -> None:
        # Moodle takes the items as they stand, though it exports their places as fractions.
        items = self._options()
        places = [item.credit for item in items]
        if len(set(places)) == len(places) and places != sorted(places):
            raise Unplayable("Its items are listed in one order and numbered in another.")
        self._entry.ask(credit.in_order(item.text for item in items))

    def _matching(self) -> None:
        parts = self._question.findall("subquestion")
        credit.require_few(len(parts))
        pairs = [(self._fields.show(part), self._match(part.find("answer"))) for part in parts]
        if any(left and not right for left, right in pairs):
            raise Unplayable("One of its items has no match.")
        self._entry.ask_pairs([(left, right) for left, right in pairs if right])

    def _match(self, answer: Element | None) -> str:
        if self._question.get("type") == "ddmatch":
            return self._fields.show(answer)
        return self._entry.shown(source_of(answer))

    def _missing_words(self) -> None:
        choices = self._question.findall("selectoption") or self._question.findall("dragbox")
        credit.require_few(len(choices))
        gaps: dict[int, Ask] = {}

        def marked(gap: re.Match[str]) -> str:
            credit.require_few(len(gaps))
            gaps[len(gaps)] = partial(self._missing_word, choices, int(gap[1]))
            return gap_mark(len(gaps) - 1)

        self._entry.text = _NUMBERED_GAP.sub(marked, self._entry.text)
        self._entry.ask_gaps(gaps)

    def _missing_word(self, choices: list[Element], number: int) -> Question:
        if not 1 <= number <= len(choices):
            raise Unplayable(f"Its gap [[{number}]] names a choice that it does not have.")
        key = choices[number - 1]
        group = [each for each in choices if each.findtext("group") == key.findtext("group")]
        options = tuple(dict.fromkeys(self._entry.shown(source_of(each)) for each in group))
        return Question("", options, (options.index(self._entry.shown(source_of(key))),))

    def _statements(self) -> None:
        """Each is to be judged true or false, or whatever the columns are called."""
        verdicts = {
            column.get("number"): self._fields.show(column.find("responsetext"))
            for column in self._question.iter("column")
        }
        right = {
            weight.get("rownumber"): verdicts.get(weight.get("columnnumber"))
            for weight in self._question.iter("weight")
            if rough_number(weight.findtext("value")) > 0
        }
        pairs = [("", verdict) for verdict in verdicts.values()]
        for row in self._question.iter("row"):
            if not (verdict := right.get(row.get("number"))):
                raise Unplayable(credit.NO_KEY)
            pairs.append((self._fields.show(row.find("optiontext")), verdict))
        self._entry.ask_pairs(pairs)
