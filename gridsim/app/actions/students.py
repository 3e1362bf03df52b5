"""Loading a person's own agent, and loading it again when its file is saved. Nothing else runs a file."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from gridsim.app.actions import documents, editing, workspaces
from gridsim.app.dialogs import file_browser
from gridsim.app.runtime import messages
from gridsim.app.state.app import App
from gridsim.app.state.document import Document
from gridsim.files.disk import stamp_of
from gridsim.i18n import _
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline
from gridsim.student.agent import AgentFile, StudentAgent
from gridsim.student.starter import write_starter


def browse(app: App) -> None:
    file_browser.browse(app, _("Load my agent: this runs the file"), partial(load, app), suffix=".py", also=[".ipynb"])


def new_file(app: App) -> None:
    def create(path: Path) -> None:
        write_starter(path)
        load(app, path)
        app.layers.say(
            _("Wrote {path}. Open it in your editor: each time that you save it, it is loaded again.").format(path=path)
        )

    file_browser.browse(app, _("New agent file"), create, "my_agent", ".py")


def load(app: App, path: Path) -> None:
    """The path may be `FILE.py:Name`."""
    file = AgentFile(path.absolute())
    file.require_it()
    _start(app, file)


def choose_among_several(app: App, name: str) -> None:
    """Another class or function of the same file."""
    if student := app.session.student:
        _start(app, replace(student.file, name=name, chosen={}))


def reload(app: App) -> None:
    """With the defaults that the file has now, whatever the sliders said."""
    if student := app.session.student:
        _start(app, replace(student.file, chosen={}), carry_on=app.session.report.running)


def reload_if_saved(app: App) -> bool:
    student = app.session.student
    if (
        not student
        or app.layers.jobs
        or app.session.runner.busy
        or stamp_of(student.file.path) in (None, app.agent_file_stamp)
    ):
        return False
    reload(app)
    app.layers.say(_("{name} was saved, so it starts again.").format(name=student.file.path.name))
    return True


def choose_algorithm(app: App, name: str) -> None:
    """A built-in one, in place of a person's own class if that is the agent."""
    if app.session.student:
        _take_over(app, Run(app.session.document.level.with_settings(algorithm=name)))
    editing.retune(app, "algorithm", name)


def set_checking(app: App, checking: bool) -> None:
    def apply(timeline: Timeline) -> None:
        if isinstance(agent := timeline.run.agent, StudentAgent):
            agent.file = replace(agent.file, checking=checking)

    app.session.runner.send(messages.Call(apply, changes_it=True))


def _start(app: App, file: AgentFile, *, carry_on: bool = False) -> None:
    """A script gets the world that it asks for, unless the person has chosen or drawn a level."""

    def take_over(run: Run) -> None:
        if run.level.same_as(level):
            _take_over(app, run)
        else:
            documents.take_on(app, Timeline(run), Document(run.level, chosen=False))
        if carry_on:
            app.session.runner.send(messages.Toggle())

    document, app.agent_file_stamp = app.session.document, stamp_of(file.path)
    level, may_choose_level = document.level, not (document.chosen or document.unsaved or document.path)
    label = _("Loading {name}…").format(name=file.path.name)
    app.layers.start_job(label, partial(file.run_on, level, may_choose_level=may_choose_level), take_over)


def _take_over(app: App, run: Run) -> None:
    """The level, and the undoing of its edits, stay."""
    session = app.session
    workspaces.end_comparison(app)
    session.commit(messages.Replace(session.document.level, Timeline(run)))
    session.history.forget_runs()
    app.view.dismissed = frozenset()
