"""A person's progress in a lesson, as a page to hand in."""

import time
from html import escape
from pathlib import Path

from gridsim.files.disk import replacing
from gridsim.i18n import _, language, ngettext
from gridsim.lessons.lesson import Lesson
from gridsim.lessons.progress import Progress, Result

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<title>{name}</title>
<style>
body {{ font: 16px/1.45 system-ui, sans-serif; color: #1b2230; max-width: 46em; margin: 3em auto; padding: 0 1em }}
h1 {{ margin-bottom: 0.2em }}
table {{ border-collapse: collapse; width: 100% }}
td {{ border-top: 1px solid #dfe3ea; padding: 0.7em 1em 0.7em 0; vertical-align: top }}
small {{ color: #5a6476; display: block }}
.solved {{ color: #0b7a4b }}
</style>
<h1>{name}</h1>
<p>{student}<small>{summary}</small></p>
<table>
{rows}
</table>
</html>
"""
_ROW = """<tr><td>{number}<td><b>{title}</b><small>{text}</small>
<td width="35%"><b class="{outcome}">{result}</b><small>{words}</small>"""


def result_words(result: Result) -> str:
    if result.outcome == "solved":
        return _("Solved in {count} tries").format(count=result.wrong_tries + 1) if result.wrong_tries else _("Solved")
    words = _("Shown") if result.outcome else _("Not done")
    return words + ngettext(", after {n} try", ", after {n} tries", result.wrong_tries) * bool(result.wrong_tries)


def summary_words(lesson: Lesson, progress: Progress) -> str:
    results = [progress.result_of(lesson, number) for number, scene in enumerate(lesson.scenes) if scene.task]
    solved = sum(result.outcome == "solved" for result in results)
    return _("{solved} of {tasks} tasks solved without being shown").format(solved=solved, tasks=len(results))


def save_report(lesson: Lesson, progress: Progress, path: Path) -> None:
    rows = [
        _filled(
            _ROW,
            number=str(number + 1),
            title=scene.words["title"],
            text=scene.words["text"],
            outcome=(result := progress.result_of(lesson, number)).outcome or "",
            result=result_words(result),
            words=result.words,
        )
        for number, scene in enumerate(lesson.scenes)
        if scene.task
    ]
    page = _PAGE.format(
        language=language(),
        name=escape(lesson.words["name"]),
        student=escape(progress.student),
        summary=escape(" · ".join([summary_words(lesson, progress), time.strftime("%Y-%m-%d %H:%M"), "gridsim"])),
        rows="\n".join(rows),
    )
    with replacing(path) as file:
        file.write(page.encode(errors="replace"))


def _filled(template: str, **texts: str) -> str:
    return template.format_map({key: escape(text) for key, text in texts.items()})
