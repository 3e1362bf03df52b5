"""Checking many submissions, each in a process of its own."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

from gridsim.errors import GridsimError
from gridsim.files.disk import readable_name
from gridsim.files.opening import as_level
from gridsim.i18n import _
from gridsim.progress import progress_bar
from gridsim.student.advice import Advice, advice_on
from gridsim.student.child import MEGABYTES, SECONDS_TO_LOAD, Child, ChildFailed
from gridsim.student.failure import Failure
from gridsim.student.source import Place, split_name
from gridsim.student.submissions import likely_files, submissions_in
from gridsim.student.verdicts import JUDGED, TITLES, Kind, Verdict
from gridsim.world.level import Level


class Checked(NamedTuple):
    """The result for one agent, or for a submission that has none."""

    file: str
    agent: str | None
    verdict: Kind
    algorithm: str | None
    alpha: float | None
    gamma: float | None
    mistake: str | None
    message: str
    line: int | None


def check(
    *paths: str | Path,
    expect: str | None = None,
    level: Level | str | Path | None = None,
    timeout: float = SECONDS_TO_LOAD,
    memory: int = MEGABYTES,
) -> list[Checked]:
    """Runs and judges Python files and notebooks. In a folder, each file or subfolder is one submission.

    Their code runs with your permissions. Each file has `timeout` seconds, and `memory` megabytes.
    """
    if expect is not None and expect not in TITLES:
        raise GridsimError(_("gridsim can tell these algorithms: {names}.").format(names=", ".join(TITLES)))
    if not (timeout > 0 and memory > 0):
        raise GridsimError(_("The limits of time and memory must be above 0."))
    submissions, named = submissions_in(paths), None if level is None else as_level(level)
    children: list[Child] = []
    interrupted = threading.Event()

    def check_file(path: Path) -> list[Checked]:
        file, name = split_name(path)
        if interrupted.is_set():
            return []
        children.append(child := Child(file, memory, silent=True))
        try:
            verdicts = child.ask("check", name, named, seconds=timeout)
        except ChildFailed as error:
            verdicts = [(name or None, Verdict("failed", advice_on(error.failure)))]
        finally:
            child.close()
            children.remove(child)
        return [_result(file, agent, _against(expect, verdict)) for agent, verdict in verdicts]

    def check_submission(path: Path) -> list[Checked]:
        if not path.is_dir():
            return check_file(path)
        results = [each for file in likely_files(path) for each in check_file(file)]
        nothing = Verdict("failed", advice_on(Failure("NoAgent", "", Place(readable_name(path.name)))))
        # Beside an agent that could be judged, the rest is taken for the course's own files.
        return [each for each in results if each.verdict in JUDGED] or results or [_result(path, None, nothing)]

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ThreadPoolExecutor(cores) as pool, progress_bar("Checking") as show:
        futures = [pool.submit(check_submission, each) for each in submissions]
        try:
            for done, _future in enumerate(as_completed(futures), 1):
                show(done / len(futures))
        finally:
            interrupted.set()
            for child in children[:]:
                child.close()
    return [result for future in futures for result in future.result()]


def _against(expect: str | None, verdict: Verdict) -> Verdict:
    if expect is None or verdict.algorithm in (None, expect):
        return verdict
    title = _("It is {found}, not {expected}").format(found=TITLES[verdict.algorithm or ""], expected=TITLES[expect])
    advice = Advice("other-algorithm", "difference", title, verdict.advice.text, line=verdict.update_line)
    return verdict._replace(kind="wrong", mistake=advice.name, advice=advice)


def _result(file: Path, agent: str | None, verdict: Verdict) -> Checked:
    message = "\n".join([str(verdict.advice), *(f"{each.title}. {each.text}" for each in verdict.notes)])
    fitted = verdict.algorithm, verdict.alpha, verdict.gamma
    return Checked(
        readable_name(str(file)), agent, verdict.kind, *fitted, verdict.mistake, message, verdict.advice.line or None
    )
