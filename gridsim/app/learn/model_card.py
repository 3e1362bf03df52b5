"""What an agent has in place of a table: its size, the features of the cell pointed at, and its target network."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from gridsim.app.learn.board import pointed_cell
from gridsim.app.scenes import scene_of
from gridsim.app.state.app import App
from gridsim.app.widgets.layout import Column, Widget
from gridsim.app.widgets.text import Label
from gridsim.app.widgets.ui import Ui
from gridsim.draw.canvas import Canvas
from gridsim.draw.theme import SMALL
from gridsim.explain.approximation import feature_words, size_words, target_words


def model_card(app: App) -> Widget | None:
    snapshot = app.session.snapshot
    if not (model := snapshot.approximation):
        return None
    target = target_words(model)
    lines = [
        Label(size_words(snapshot, model), SMALL, "muted", height=19),
        _Features(app, height=19),
        Label(target, SMALL, "muted" if model.target_age else "future", height=19) if target else None,
    ]
    return Column([Widget(height=8), *lines])


@dataclass
class _Features(Widget):
    """It follows the pointer, which is no news to the panels."""

    app: App

    def place(self, ui: Ui, rect: FRect) -> None:
        def draw(canvas: Canvas, words: str) -> None:
            canvas.text(words, rect.x, rect.centery, SMALL, canvas.theme.accent)

        ui.paint_live("features", rect, partial(self._words, ui), draw)

    def _words(self, ui: Ui) -> str:
        snapshot, cell = self.app.session.snapshot, pointed_cell(self.app, ui)
        if not snapshot.approximation:
            return ""
        on_the_map = cell and snapshot.level.contains(cell)
        state = snapshot.state(cell, scene_of(self.app).collected) if cell and on_the_map else None
        return feature_words(snapshot, snapshot.approximation, state)
