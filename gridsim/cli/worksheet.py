"""`gridsim worksheet`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from gridsim import i18n
from gridsim.cli.inputs import open_level
from gridsim.cli.options import Lang, Language, LevelName, with_gamma_and_rules
from gridsim.cli.outputs import Force, check_outputs
from gridsim.errors import GridsimError


@with_gamma_and_rules
def worksheet(
    name: LevelName,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE.pdf", help="Where to write it.")],
    seed: Annotated[int, typer.Option(min=0, max=2**63 - 1, help="Another seed gives another sheet.")] = 0,
    lang: Lang = Language.EN,
    force: Force = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Write a sheet of Q-learning updates and backups to work by hand, with the answers on its last page."""
    from gridsim.draw.worksheet import save_worksheet
    from gridsim.explain.exercises import exercises_for

    i18n.set_language(lang.value)
    if out.suffix.lower() != ".pdf":
        raise GridsimError("-o must end in .pdf.")
    check_outputs({"PDF": out}, name, force=force)
    level, _recognised = open_level(name, settings)
    save_worksheet(exercises_for(level, seed, level.settings.gamma if "gamma" in settings else None), out)
    print(f"Wrote {out}")
