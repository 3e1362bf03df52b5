import pygame
import pytest
from pygame import FRect

from gridsim.app.widgets.controls import Pressable
from gridsim.app.widgets.layout import Column, Row, Widget
from gridsim.app.widgets.ui import Ui
from gridsim.draw.canvas import Canvas
from gridsim.draw.theme import LIGHT


def box(key, **size):
    return Pressable(key, Widget(), None, **size)


@pytest.fixture
def ui():
    return Ui(Canvas(pygame.Surface((300, 200)), LIGHT))


def test_a_row_shares_out_what_is_left_and_centres_its_children(ui):
    row = Row([box("a", width=50, height=20), None, box("b", grow=1, height=40), box("c", grow=3, height=40)], 10, 15)
    row.place(ui, FRect(0, 0, 300, 70))
    assert [tuple(rect) for rect in ui.rects.values()] == [(15, 25, 50, 20), (75, 15, 50, 40), (135, 15, 150, 40)]


def test_a_column_asks_for_the_space_of_its_children(ui):
    column = Column([box("a", width=50, height=20), box("b", width=80, height=30)], gap=4, padding=(5, 1))
    assert column.size(ui, 300) == (90, 56)
