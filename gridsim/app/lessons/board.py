"""The board, with a mark on what the scene is about."""

from dataclasses import dataclass

from pygame import FRect, Vector2

from gridsim.app.learn.board import Board
from gridsim.app.plan.board import PlanBoard
from gridsim.app.state.lesson import LessonState
from gridsim.app.widgets.ui import Ui
from gridsim.draw.canvas import Canvas
from gridsim.draw.scene import Scene
from gridsim.draw.theme import STRONG
from gridsim.draw.viewport import Viewport
from gridsim.world.schema import Cell
from gridsim.world.transitions import ARROWS, OFFSETS

# The side of a cell, in points, that has room for a question mark beside a Q-value.
_ROOMY = 115
_CORNER = -0.34, 0.34


@dataclass
class LessonBoard(PlanBoard):
    """It has no rulers. In Plan it shows a backup only beside its numbers."""

    playing: LessonState

    def place(self, ui: Ui, rect: FRect) -> None:
        self.place_the_cells(ui, rect)

    def on_top(self) -> object:
        return PlanBoard.on_top(self), Board.on_top(self), self.playing.is_asking

    def draw_on_top(self, canvas: Canvas, view: Viewport, scene: Scene) -> None:
        playing, snapshot = self.playing, self.app.session.snapshot
        if self.app.planning and playing.offers("equation"):
            PlanBoard.draw_on_top(self, canvas, view, scene)
            return
        if cell := playing.scene.setup.cell:
            outline = canvas.points(view.rect(cell)).inflate(3, 3).clip(canvas.points(view.frame))
            canvas.box(outline, None, canvas.theme.estimate, radius=4, thickness=3)
        if self.app.shows_the_agent:
            Board.draw_on_top(self, canvas, view, scene)
        roomy = view.size >= _ROOMY * canvas.scale
        if playing.is_asking and cell:
            _draw_badge(canvas, view, cell, _CORNER, "?")
        elif cell and playing.choice is not None and not scene.overlays.arrows:
            _draw_badge(canvas, view, cell, _CORNER, ARROWS[playing.choice])
        elif playing.is_asking and snapshot.last_step and (roomy or not snapshot.agent.has_q):
            update = snapshot.last_step.update
            down, right = Vector2(OFFSETS[update.action]) * 0.16 if snapshot.agent.has_q else _CORNER
            _draw_badge(canvas, view, snapshot.cell(update.state), (down, right), "?")


def _draw_badge(canvas: Canvas, view: Viewport, cell: Cell, offset: tuple[float, float], sign: str) -> None:
    x, y = Vector2(view.middle((cell[0] + offset[0], cell[1] + offset[1]))) / canvas.scale
    canvas.dot(x, y, 17, canvas.theme.estimate)
    canvas.text(sign, x, y, STRONG, canvas.theme.card, "center")
