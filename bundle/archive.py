"""A zip that keeps symbolic links, which shutil would store as second copies, breaking a macOS app's signature."""

import os
import stat
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gridsim.files.disk import replacing


def write_zip(path: Path, folder: Path) -> None:
    """It unpacks to one folder of the same name."""
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=9, strict_timestamps=False) as archive:
        for each in sorted(folder.rglob("*")):
            name = each.relative_to(folder.parent).as_posix()
            if each.is_symlink():
                link = ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(link, os.readlink(each))
            else:
                archive.write(each, name)
