"""What a scene shows besides its words and its controls: boards, an equation, a chart, and how the run stands."""

from gridsim.app.actions.appearance import theme_of
from gridsim.app.compare.agent_card import RaceBoard
from gridsim.app.compare.experiment_panel import curves
from gridsim.app.learn.news import about_the_plan
from gridsim.app.learn.step_card import working_box
from gridsim.app.learn.timeline import counters
from gridsim.app.plan.backup_card import backup_strip
from gridsim.app.state.app import App
from gridsim.app.state.comparison import Comparison
from gridsim.app.state.lesson import LessonState
from gridsim.app.widgets.layout import Box, Column, Row, Widget
from gridsim.app.widgets.scroll import Scroll
from gridsim.app.widgets.text import Formula, Label, Paragraph
from gridsim.draw.experiment_charts import title_of
from gridsim.draw.theme import BODY, SMALL, STRONG, Style
from gridsim.explain import backups, steps
from gridsim.explain.equations import explain
from gridsim.explain.narration import narrate
from gridsim.explain.settings import names_of
from gridsim.i18n import _

_LARGE = Style(16)


def equation(app: App, playing: LessonState) -> Widget:
    """While a question is open, the rule, with the numbers filled in if the task gives them."""
    snapshot, task = app.session.snapshot, playing.scene.task
    if not playing.is_asking:
        return Scroll("backup", backup_strip(app, app.planning), grow=1) if app.planning else working_box(app, 4)
    if app.planning:
        lines = [backups.backup_equation(None, app.planning.how)]
    else:
        lines = [steps.equation(explain(snapshot))]
        if task and task.gives_the_numbers and snapshot.last_step:
            lines.append(steps.question(snapshot.last_step.update))
    return Box(Column([Formula(parts, _LARGE, height=30) for parts in lines]), "well", padding=(16, 10))


def standing(app: App, playing: LessonState) -> Widget:
    """The line above the board, without the hints: they would do the task."""
    verdict, begun = app.session.lingering.verdict, app.session.snapshot.progress.steps
    words = (
        about_the_plan(app.planning).text
        if app.planning
        else narrate(verdict)
        if verdict and begun and app.view.overlays.arrows
        else ""
    )
    parts = [Paragraph(words, SMALL, "muted", 2, grow=1), None if app.planning or not begun else counters(app)]
    return Row([] if playing.is_asking else parts, gap=10, height=34)


def race(app: App, playing: LessonState, comparison: Comparison, width: float) -> Widget:
    """Each agent's board, over the mean curves."""
    colours, names, (rows, cols) = theme_of(app).series, names_of(comparison.levels), comparison.level.shape
    boards = [
        Column(
            [Label(name, STRONG, colours[place], "center"), RaceBoard(comparison, place, colours[place], grow=1)],
            2,
            grow=1,
        )
        for place, name in enumerate(names)
    ]
    height = min(width / len(boards) / cols * rows + 22, 150)
    if playing.is_asking:
        hidden = Label(_("The curves show once you have picked the winner."), BODY, "muted", "center", grow=1)
        chart: Widget = Box(hidden, None, "line", grow=1)
    else:
        title = Paragraph(title_of(comparison.experiment, comparison.plan.measure), SMALL, "muted", most_lines=2)
        chart = Column([title, curves(app, comparison)], gap=4, grow=1)
    return Column([Row(boards, gap=10, align="stretch", height=height), chart], gap=8, grow=1)
