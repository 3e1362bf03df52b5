"""Taking in what the other threads have done, and keeping the view in step with the run."""

from gridsim.app.actions import camera, planning, students, tasks
from gridsim.app.dialogs.frame import Answer, ask
from gridsim.app.runtime.runner import Arrival, Runner
from gridsim.app.scenes import values_on_show
from gridsim.app.state.app import App
from gridsim.draw import cell_colours, colours
from gridsim.draw.tiles import PICTURES_FROM
from gridsim.errors import GridsimError
from gridsim.explain.hints import outcome_words
from gridsim.i18n import _
from gridsim.runs.excerpt import Area, Excerpt


def poll(app: App, *, in_a_drag: bool) -> bool:
    """Returns whether the panels have anything new to show."""
    news = _finish_a_job(app) if not in_a_drag else False
    news |= app.session.poll() | students.reload_if_saved(app) | _take_notices(app, app.session.runner)
    app.session.excerpt = _excerpt_on_show(app)
    if app.comparison:
        news |= app.comparison.poll() | _take_notices(app, app.comparison.runner)
    if app.lesson and not in_a_drag:
        news |= tasks.poll(app, app.lesson)
    if (demonstration := app.view.demonstration) and demonstration.over:
        app.layers.say(demonstration.words)
        app.view.demonstration, news = None, True
    news |= bool(demonstration and demonstration.world.space.items)  # for the tray
    return news | bool(app.planning and app.planning.poll() | planning.play_on(app.planning))


def follow_the_run(app: App) -> None:
    """To be called before each layout."""
    session, view = app.session, app.view
    app.tools.follow(session.level)
    if app.planning:
        app.planning.follow(app.level_on_show, session.stage)
    view.colour_scale = colours.value_scale(values_on_show(app), session.snapshot.level, view.colour_scale)
    if (comparison := app.comparing) and comparison.report.runs:
        snapshots = [run.snapshot for run in comparison.report.runs]
        scales = [
            colours.value_scale(each.q, each.level, comparison.colour_scale) for each in snapshots if each.q.any()
        ]
        comparison.colour_scale = min(scales, default=comparison.colour_scale)


def _excerpt_on_show(app: App) -> Excerpt | None:
    report = app.session.report
    if not (report.live and report.is_hurrying and app.shows_the_agent):
        return None
    view = camera.viewport(app)
    with_visits = app.view.overlays.fill == "visits" or view.size / app.view.camera.scale >= PICTURES_FROM
    return report.live.excerpt(Area(cell_colours.sampled_cells(view), app.collected_on_show), with_visits=with_visits)


def _finish_a_job(app: App) -> bool:
    if not (app.layers.jobs and app.layers.jobs[0].done):
        return False
    try:
        app.layers.jobs.pop(0).finish()
    except GridsimError as error:
        ask(app.layers, _("That did not work"), str(error), [Answer("ok", _("OK"))])
    return True


def _take_notices(app: App, runner: Runner) -> bool:
    news = not runner.notices.empty()
    while not runner.notices.empty():
        match notice := runner.notices.get():
            case Arrival("not-learned" | "unsteady", step) if (
                verdict := app.session.lingering.verdict
            ) and verdict.safe:
                words = _("Stopped at step {steps}. While it explores, it will keep to its safe route.")
                app.layers.say(words.format(steps=f"{step:,}"))
            case Arrival():
                app.layers.say(outcome_words(*notice))
            case GridsimError():
                app.layers.say(str(notice), problem=True)
            case _:
                raise notice
    return news
