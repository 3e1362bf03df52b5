"""`gridsim lessons`"""

from typing import Annotated

import typer

from gridsim.cli import json_output, printing
from gridsim.cli.options import AsJson
from gridsim.files.gallery import LESSON_IDS


def lessons(
    name: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A lesson file, in place of the built-in ones.")
    ] = None,
    verify: Annotated[
        bool,
        typer.Option("--verify", help="Do each task as its solution says. Exit 1 if one fails, or needs nothing done."),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the lessons, or check that their tasks work. `gridsim ID` or `gridsim FILE` plays one."""
    from gridsim.lessons.lesson_file import load_lesson
    from gridsim.lessons.verification import faults_in

    listed, failed = [], False
    for each in [name] if name else LESSON_IDS:
        lesson = load_lesson(each)
        title, count, faults = lesson.words["name"], len(lesson.scenes), [*faults_in(lesson)] if verify else []
        listed.append({"id": each, "name": title, "about": lesson.words["about"], "scenes": count})
        listed[-1] |= {"faults": faults} if verify else {}
        failed |= bool(faults)
        if not as_json:
            verdict = ("failed  " if faults else "works   ") * verify
            for line in (f"{each:<17} {count:>2} scenes  {verdict}{title}", *(f"  {fault}" for fault in faults)):
                print(printing.printable(line), flush=True)
    if as_json:
        json_output.print_json({"lessons": listed})
    raise typer.Exit(int(failed))
