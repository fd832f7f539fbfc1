"""What `/privacy` says."""

from enum import StrEnum

from msgspec import Struct

from escape.common.wording import is_web_address
from escape.screens.controls import Button, Tone, Value, Verb
from escape.screens.model import BAD, GOOD, Attachment, Block, Screen, Span, Style, strong, text


class PrivacyAction(StrEnum):
    """These are in buttons already sent, so they never change."""

    SHOW = "show"
    EXPORT = "export"
    ASK = "ask"
    DELETE = "delete"


class Operator(Struct, frozen=True):
    """What whoever runs the bot has published. Either part may be empty."""

    policy_url: str = ""
    contact: str = ""


def _who_to_ask(operator: Operator) -> list[Block]:
    blocks = []
    if operator.policy_url:
        blocks.append(text(strong("Privacy policy"), "\n", Span(Style.LINK, operator.policy_url)))
    if contact := operator.contact:
        shown = Span(Style.LINK, contact) if is_web_address(contact) else contact
        blocks.append(text(strong("To ask about your data, or report a problem"), "\n", shown))
    return blocks


def overview(
    game_days: int, server_days: int, challenge_days: int, file_days: int, operator: Operator
) -> Screen:
    """What is stored, for how long, and who to ask."""
    blocks = [
        text(
            strong("What is stored"),
            "\nYour Discord id, your games, the server that each was started in, and your "
            "moves with their times, including answers that you type. Your results, bests and "
            "endings found. For parties and leaderboards, your display name. "
            "Your settings, and which riddles you "
            "met last. Rooms, pictures and quiz files that you upload. In a "
            "challenge, your names and any roster entry, which its teacher sees with your work. "
            "Which missed questions you have cleared in practice, which no teacher sees. "
            "The bot cannot read your messages.",
        ),
        text(
            strong("For how long"),
            f"\nA game, finished or abandoned, is deleted {game_days} days after its last move. "
            f"A server's data is deleted {server_days} days after it removes the bot. "
            f"A challenge is deleted after {challenge_days} days, or sooner by its teacher. "
            "What you cleared in practice goes with its challenge. "
            f"A quiz file is deleted after {file_days} days, and its room stays. "
            "Results stay until you delete them.",
        ),
        *_who_to_ask(operator),
    ]
    buttons = [
        Button("Export my data", Verb.PRIVACY, Value(PrivacyAction.EXPORT)),
        Button("Delete my data", Verb.PRIVACY, Value(PrivacyAction.ASK), Tone.DANGER),
    ]
    return Screen("Your data", blocks, [buttons])


def confirmation() -> Screen:
    """The question that comes before deleting."""
    blocks = [
        text(
            "This deletes your results, bests and endings, your streak, your practice, the rooms "
            "that you uploaded and all your games, including any under way. It cannot be undone."
        ),
        text(
            "It gives you no second try at today's daily, a race or an open challenge, and no "
            "way back into a party that removed you. While each lasts we keep a keyed hash of "
            "your id, which says only that. Your teacher will see a nameless row marked withdrawn."
        ),
        text(
            "Messages that are already in Discord stay there. A room of yours that is being "
            "played, and what you typed into a shared game, stay in those games until they expire."
        ),
    ]
    buttons = [
        Button("Keep my data", Verb.PRIVACY, Value(PrivacyAction.SHOW)),
        Button("Yes, delete it all", Verb.PRIVACY, Value(PrivacyAction.DELETE), Tone.DANGER),
    ]
    return Screen("Delete your data?", blocks, [buttons], colour=BAD)


def export_screen(file: Attachment) -> Screen:
    """A copy of somebody's data."""
    return Screen("Your data", [text("Here it is, without any door's secret.")], files=[file])


def deleted_screen() -> Screen:
    """After deleting."""
    return Screen("Your data is deleted", [text("You are welcome back any time.")], colour=GOOD)
