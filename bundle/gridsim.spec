"""PyInstaller's recipe. `python -m bundle` runs it."""

import subprocess
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import copy_metadata

from bundle import ROOT, contents
from bundle.icon import write_icon
from bundle.licences import licences_for

WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"
work = Path(CONF["workpath"])

contents.copy_package(package := work / "package")
found = Analysis(
    [ROOT / "bundle" / "start.py"],
    pathex=[ROOT],
    datas=[(package, "gridsim"), *copy_metadata("gridsim")],
    hiddenimports=contents.hidden_imports(),
    excludes=contents.EXCLUDED_MODULES,
)
files = [entry for entry in found.binaries + found.datas if contents.is_wanted(entry[0])]
modules = PYZ([entry for entry in found.pure if entry[0].partition(".")[0] != "gridsim"])

icon, licences = work / "gridsim.png", work / "THIRD-PARTY-LICENCES.txt"
write_icon(icon)
licences.write_text(licences_for(source for _, source, _ in found.scripts + found.pure + files), "utf-8")


def program(name, *, console):
    return EXE(
        modules,
        found.scripts,
        name=name,
        console=console,
        icon=str(icon) if WINDOWS else None,
        exclude_binaries=True,
        append_pkg=not WINDOWS,
        upx=False,
    )


window = program("gridsim", console=not (WINDOWS or MACOS))
if MACOS:
    BUNDLE(
        COLLECT(window, files, [(licences.name, str(licences), "DATA")], name="gridsim"),
        name="gridsim.app",
        icon=str(icon),
        version=metadata.version("gridsim"),
        info_plist={"CFBundleLocalizations": ["en", "zh-Hans"]},
    )
else:
    folder = Path(COLLECT(window, files, name="gridsim").name)
    licences.replace(folder / licences.name)
    if WINDOWS:
        # A Windows program has a console always or never. A terminal prefers .com to .exe, and both run gridsim.pkg.
        Path(program("console", console=True).name).replace(folder / "gridsim.com")
    else:
        icon.replace(folder / icon.name)
        # Only these: `strip` can break the libraries that were patched to go into a wheel.
        unstripped = (
            "libpython*",
            "python*/lib-dynload/*.so",
            "llvmlite/**/*.so",
            "numba/**/*.so",
            "fontTools/**/*.so",
        )
        subprocess.run(["strip", *(file for each in unstripped for file in folder.glob(f"*/{each}"))], check=True)
