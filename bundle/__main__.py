"""`python -m bundle` builds the app for this system, and zips it, in `dist/`."""

import platform
import sys
from importlib import metadata

import PyInstaller.__main__

from bundle import ROOT
from bundle.archive import write_zip

SYSTEMS = {"win32": "windows", "darwin": "macos", "linux": "linux"}


def main() -> None:
    system = SYSTEMS[sys.platform]
    work, dist = ROOT / "build" / system, ROOT / "dist" / system
    spec = ROOT / "bundle" / "gridsim.spec"
    PyInstaller.__main__.run(["--noconfirm", "--clean", f"--workpath={work}", f"--distpath={dist}", str(spec)])

    archive = dist.parent / f"gridsim-{metadata.version('gridsim')}-{system}-{platform.machine().lower()}.zip"
    write_zip(archive, dist / ("gridsim.app" if system == "macos" else "gridsim"))
    print(f"{archive.relative_to(ROOT)}: {archive.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
