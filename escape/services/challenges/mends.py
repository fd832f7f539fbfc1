"""Changes that pass between a library's room and the challenges that play it."""

from collections.abc import Iterator
from functools import partial

from escape.common.actor import Actor
from escape.content.mending import Rewrite
from escape.content.roomfile.typesetting import as_written
from escape.rules.challenges.challenge import Challenge
from escape.rules.challenges.grading import Scheme
from escape.rules.events import Phase
from escape.rules.games.state import question_key
from escape.rules.rooms.entry import Entry
from escape.rules.rooms.model import Room
from escape.rules.rooms.origins import Story
from escape.rules.rooms.rewording import reworded, words_of
from escape.services.challenges.register import ChallengeRegister
from escape.storage import challenges, pictures


def pass_on(register: ChallengeRegister, actor: Actor, was: Entry, new: Room) -> list[str]:
    """Give a room's new version to its open challenges, and say what each of the actor's took."""
    if was.room_id == new.id:
        return []
    ids = challenges.playing(register.db, actor.server, Story(was.name))
    said = [(one, _mend(register, one, was, new)) for one in register.readable(ids)]
    return [sentence for challenge, sentence in said if challenge.is_run_by(actor)]


def _mend(register: ChallengeRegister, challenge: Challenge, was: Entry, new: Room) -> str:
    rooms, name = register.referee.rooms, challenge.settings.name
    played = rooms.load(challenge.room)
    if challenge.phase is Phase.LOBBY:
        room, sentence = new, f"{name} has not started, so it has this change too."
        challenge.drop_rulings(set(_changed_keys(played, new)))
    else:
        room, is_whole = reworded(played, rooms.load(was.room_id), new)
        sentence = f"{name} is under way, and now has the new wording."
        if not is_whole:
            sentence = (
                f"{name} is under way, so it keeps its questions and its key, and takes only new "
                "wording. To change how it is marked, press Marking on its panel."
            )
    if room.id != played.id:
        pictures.keep(register.db, rooms.add(room), {})
        games = challenges.change_room(register.db, challenge, room.id)
        register.db.on_commit(partial(register.referee.live.drop, games))
        register.save(challenge)
    return sentence


def _changed_keys(old: Room, new: Room) -> Iterator[str]:
    now = dict(zip(new.question_places, new.questions, strict=True))
    for place, question in zip(old.question_places, old.questions, strict=True):
        if now.get(place) != question:
            yield question_key(*place)


def rulings_as_mends(scheme: Scheme, kept: Room) -> tuple[list[Rewrite], list[str]]:
    """What puts a challenge's rulings in a library's room, and the items that it cannot take."""
    places: dict[object, list[int]] = {}
    for index, question in enumerate(kept.questions):
        places.setdefault(words_of(question), []).append(index)
    rewrites, unsaved = [], []
    for item in scheme.items:
        ruling = scheme.rulings.get(item.key)
        if not (item.question and ruling and (ruling.accepted or ruling.rejected)):
            continue
        found = places.get(words_of(item.question), [])
        found = [i for i in found if kept.questions[i] == item.question] or found
        same = kept.questions[found[0]] if len(found) == 1 else None
        is_held = same and same.options == item.question.options and ruling.fits_a_key(same)
        if same and is_held:
            rewrites.append(Rewrite(found[0], ruling.amended(as_written(kept, same))))
        else:
            unsaved.append(item.label)
    return rewrites, unsaved
