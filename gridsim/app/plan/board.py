"""The board, with a backup's outcomes on it in place of the agent."""

from dataclasses import dataclass

from gridsim.app.learn.board import Board
from gridsim.app.plan.backup_card import backup_on_show
from gridsim.draw.backups import draw_backup
from gridsim.draw.canvas import Canvas
from gridsim.draw.scene import Scene
from gridsim.draw.viewport import Viewport
from gridsim.world.schema import Cell


@dataclass
class PlanBoard(Board):
    def inspected(self) -> Cell | None:
        return None

    def on_top(self) -> object:
        plan = self.app.planning
        return plan and (plan.frame, plan.action, self.app.tools.inspected)

    def draw_on_top(self, canvas: Canvas, view: Viewport, scene: Scene) -> None:
        if self.app.planning and (shown := backup_on_show(self.app, self.app.planning)):
            # The chances go on the cell's sides, where Q-values would be.
            outcomes, chances = shown.choice.outcomes if shown.choice else (), scene.overlays.fill != "q"
            draw_backup(canvas, view, shown.frame.plan.world, shown.state, outcomes, chances=chances)
