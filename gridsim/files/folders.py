"""What a file dialog lists."""

import ctypes
import os
import stat
import string
import sys
from pathlib import Path

import platformdirs

from gridsim.i18n import _


def usual_places() -> dict[str, Path]:
    """By name: the user's folders, and then the drives."""
    folders = {
        _("Home"): Path.home(),
        _("Desktop"): platformdirs.user_desktop_path(),
        _("Documents"): platformdirs.user_documents_path(),
        _("Downloads"): platformdirs.user_downloads_path(),
    }
    if Path.cwd() not in folders.values():
        folders[_("Working folder")] = Path.cwd()
    return {name: path for name, path in folders.items() if os.path.isdir(path)} | _drives()


def visible_entries(folder: Path) -> list[tuple[str, bool]]:
    """Each name, and whether it is a folder. Folders come first."""
    with os.scandir(folder) as found:
        entries = [(each.name, os.path.isdir(each)) for each in found if not _is_hidden(each)]
    return sorted(entries, key=lambda entry: (not entry[1], entry[0].casefold()))


def _drives() -> dict[str, Path]:
    if sys.platform == "win32":
        present = ctypes.windll.kernel32.GetLogicalDrives()  # looking at each could wait on a network
        return {f"{name}:": Path(f"{name}:\\") for bit, name in enumerate(string.ascii_uppercase) if present >> bit & 1}
    mounts = (
        ["Volumes/*"]
        if sys.platform == "darwin"
        else [f"{each}/{Path.home().name}/*" for each in ("media", "run/media")]
    )
    return {path.name: path for pattern in mounts for path in sorted(Path("/").glob(pattern)) if os.path.isdir(path)}


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    try:
        status = entry.stat(follow_symlinks=False)
    except OSError:
        return True
    on_windows = getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    on_macos = getattr(status, "st_flags", 0) & stat.UF_HIDDEN
    return bool(entry.name.startswith(".") or on_windows or on_macos)
