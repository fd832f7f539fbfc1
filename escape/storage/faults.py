"""Telling trouble with the disk or the database from a bug."""

import errno
import sqlite3

from escape.storage.inspection import DAMAGE_CODES, code_of

BUSY, FULL = "the bot's database is busy", "the bot's disk is full"
FAILING = "the bot's disk is full or failing"

_OF_SQLITE = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_CANTOPEN: "the bot cannot open its database",
    sqlite3.SQLITE_READONLY: "the bot may not write to its database",
    **dict.fromkeys(DAMAGE_CODES, "the bot's database is damaged"),
}
_OF_THE_SYSTEM: dict[int | None, str] = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), FULL),
    errno.EIO: FAILING,
    errno.EROFS: "the bot may not write to its disk",
}
# Two libraries lose the system's code, and leave only these words.
_NO_FOLDER, _LXML_FULL = "No usable temporary directory", "IO_ENOSPC"


def cause_of(error: BaseException) -> str | None:
    """What is wrong with the storage, in words, if that is what led to an error."""
    if isinstance(error, sqlite3.Error):
        return _OF_SQLITE.get(code_of(error))
    if isinstance(error, OSError) and error.errno in _OF_THE_SYSTEM:
        return _OF_THE_SYSTEM[error.errno]
    if isinstance(error, OSError) and _NO_FOLDER in str(error):
        return "the bot's disk is full, or has no folder for temporary files"
    if error.args == (_LXML_FULL,):
        return FULL
    earlier = error.__cause__ or error.__context__
    return cause_of(earlier) if earlier else None
