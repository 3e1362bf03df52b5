"""Loading a person's own agent, and loading it again when its file is saved. Nothing else runs a file."""

import os
from dataclasses import replace
from pathlib import Path

from gridsim.app.dialogs.file_browser import FileBrowser
from gridsim.app.model.bench import Bench
from gridsim.errors import GridsimError
from gridsim.files.disk import stamp_of
from gridsim.i18n import _
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline
from gridsim.student.agent import AgentFile, OwnRun
from gridsim.student.starter import write_starter


def browse(bench: Bench) -> None:
    bench.open_dialog(
        FileBrowser(bench, _("Load my agent: this runs the file"), lambda path: load(bench, path), suffix=".py")
    )


def new_file(bench: Bench) -> None:
    def create(path: Path) -> None:
        write_starter(path)
        load(bench, path)
        bench.say(
            _("Wrote {path}. Open it in your editor: each time that you save it, it is loaded again.").format(path=path)
        )

    bench.open_dialog(FileBrowser(bench, _("New agent file"), create, "my_agent", ".py"))


def load(bench: Bench, path: Path) -> None:
    if not os.path.isfile(path):
        raise GridsimError(_("There is no file {path}.").format(path=path))
    bench.tab = "agent"
    _start(bench, AgentFile(path.absolute()))


def reload(bench: Bench) -> None:
    """With the defaults that the file has now, whatever the sliders said."""
    if bench.own:
        _start(bench, replace(bench.own.file, chosen={}), carry_on=bench.transport.running)


def reload_if_saved(bench: Bench) -> None:
    if bench.own and not bench.jobs and stamp_of(bench.own.file.path) not in (None, bench.agent_file_seen):
        reload(bench)
        bench.say(_("{name} was saved, so it starts again.").format(name=bench.own.file.path.name))


def unload(bench: Bench) -> None:
    bench.swap_agent(Run(bench.level))


def set_checking(bench: Bench, checking: bool) -> None:
    def apply(timeline: Timeline) -> None:
        if isinstance(run := timeline.run, OwnRun):
            run.file = replace(run.file, checking=checking)

    bench.transport.worker.call(apply)


def _start(bench: Bench, file: AgentFile, *, carry_on: bool = False) -> None:
    def take_over(run: OwnRun) -> None:
        bench.swap_agent(run)
        if carry_on:
            bench.transport.toggle()

    level, bench.agent_file_seen = bench.editor.furthest, stamp_of(file.path)
    label = _("Loading {name}…").format(name=file.path.name)
    bench.start_job(label, lambda: OwnRun(level, file), take_over)
