"""Telling a network drive, where SQLite's locks and shared memory cannot be trusted."""

import re
import subprocess
import sys
from pathlib import Path, PurePath, PurePosixPath

_REMOTE = re.compile(r"nfs\d?|cifs|smb\w*|afpfs|afs|webdav|9p|vboxsf|fuse\.(sshfs|rclone|s3fs)")
_LINUX_MOUNT = re.compile(r"^\S+ (\S+) (\S+) ", re.MULTILINE)
_MAC_MOUNT = re.compile(r" on (/.*) \((\w+)[,)]")


def network_warning(folder: Path) -> str | None:
    """What to tell a host whose data folder is on another machine."""
    try:
        kind = remote_kind(folder.resolve(), _mount_table())
    except (OSError, RuntimeError, subprocess.SubprocessError):
        return None
    if kind is None:
        return None
    return (
        f"{folder} is on a network drive ({kind}), where the database can fail to open or be "
        "damaged. Set ESCAPE_DATA_DIR to a folder on a local disk."
    )


def _mount_table() -> str:
    if sys.platform == "linux":
        return Path("/proc/self/mounts").read_text(encoding="utf-8", errors="replace")
    if sys.platform == "darwin":
        return subprocess.check_output(["/sbin/mount"], errors="replace", timeout=5)
    return ""


def remote_kind(folder: PurePath, mount_table: str) -> str | None:
    """The kind of network drive that a resolved folder is on, given Linux's or macOS's mounts."""
    # On Windows, resolving has turned a mapped drive's letter into its share.
    if folder.drive.startswith("\\\\") and not folder.drive.endswith(":"):
        return "a Windows share"
    mounts = _MAC_MOUNT.findall(mount_table) or _LINUX_MOUNT.findall(mount_table)
    kinds = {PurePosixPath(point.replace("\\040", " ")): kind for point, kind in mounts}
    kind = next((kinds[place] for place in (folder, *folder.parents) if place in kinds), "")
    return kind if _REMOTE.fullmatch(kind) else None
