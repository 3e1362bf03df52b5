"""Going between Learn, Plan and Compare."""

from gridsim.app.actions import planning
from gridsim.app.runtime import messages
from gridsim.app.state.app import App
from gridsim.app.state.comparison import Comparison
from gridsim.app.state.planning import PlanState
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.lessons.setup import Workspace
from gridsim.runs.timeline import Timeline
from gridsim.world.transitions import build_world, require_a_start


def switch_to(app: App, workspace: Workspace) -> None:
    """The one that is left is paused."""
    session = app.session
    if workspace == app.workspace:
        return
    if workspace == "compare":
        if not session.snapshot.agent.copyable:
            raise GridsimError(_("Compare is off for your own agent: gridsim cannot copy your object."))
        require_a_start(build_world(session.level))
        app.comparison = app.comparison or Comparison(session.level)
        app.comparison.follow(session.level)
    if app.planning:
        _leave_plan(app, app.planning)
    elif workspace == "plan":
        app.plan = app.plan or PlanState()
        app.plan.tool_in_learn, app.tools.tool = app.tools.tool, "inspect"
    app.layers.clear_message()
    app.runner.send(messages.Pause())
    app.tools.put_down()
    app.view.show("learned")
    app.workspace, session.playback.driving, app.tools.armed = workspace, False, False


def toggle_plan(app: App) -> None:
    switch_to(app, "learn" if app.planning else "plan")


def _leave_plan(app: App, plan: PlanState) -> None:
    planning.pause(plan)
    if app.tools.tool in ("inspect", "policy"):
        app.tools.tool = plan.tool_in_learn


def end_comparison(app: App) -> None:
    if app.planning:
        _leave_plan(app, app.planning)
    if app.comparison:
        app.comparison.close()
    app.comparison, app.workspace = None, "learn"


def open_in_learn(app: App, place: int) -> None:
    """One of Compare's agents, as it is now."""

    def take(timeline: Timeline) -> None:
        app.session.commit(messages.Replace(timeline.span.last_level, timeline))
        switch_to(app, "learn")

    app.layers.start_job(_("Opening…"), app.runner.send(messages.Call(Timeline.copy, place)).result, take)
