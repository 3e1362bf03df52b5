from pathlib import Path

import pygame
from PIL import Image, ImageDraw

INVERTED = "1,0,1,1\n1,1,1,0\n0,0,7,1\n"


def click_cell(app, cell, shape):
    rect = app.ui.regions["preview"].rect
    place = int(rect.x + rect.w * (cell[1] + 0.5) / shape[1]), int(rect.y + rect.h * (cell[0] + 0.5) / shape[0])
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        app.post(kind, pos=place, button=1)


def test_a_doubtful_table_opens_as_its_symbols_are_said_to_mean(app):
    Path("theirs.csv").write_text(INVERTED)
    app.drop("theirs.csv")
    assert {"meaning:0", "meaning:1", "meaning:7"} <= app.ui.regions.keys() and app.level.name == "Welcome"
    app.click("meaning:1", "menu:floor", "meaning:0", "menu:wall", "meaning:7", "menu:pit")
    click_cell(app, (0, 0), (3, 4))
    click_cell(app, (0, 3), (3, 4))
    assert "The goal is 5 steps from the start" in app.text
    app.click("answer:ok")
    assert (app.map, app.level.name, app.session.unsaved) == ("S#.G/...#/##X.", "theirs", True)


def test_from_the_command_line_and_cancelled(open_app):
    Path("theirs.csv").write_text(INVERTED)
    app = open_app("theirs.csv")
    app.click("meaning:7", "menu:reward")
    app.type("2.5", into="reward:7")
    app.click("answer:cancel")
    assert (app.level.name, app.session.unsaved) == ("Welcome", False)


def test_a_picture_with_axes_is_cropped_by_a_drag(app):
    rows, image = ["#####", "..#.#", "#.#.#", "#....", "#####"], Image.new("RGB", (300, 260), "white")
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(rows):
        pen.text((20, 35 + 40 * row), str(row), "black")
        for col in (col for col, symbol in enumerate(line) if symbol == "#"):
            pen.rectangle((60 + 40 * col, 20 + 40 * row, 99 + 40 * col, 59 + 40 * row), "black")
    image.save("plot.png")
    app.drop("plot.png")
    assert "5×5" in app.text
    app.type("0, 0, 999, 10", into="crop-box")
    assert "No maze yet" in app.text
    rect = app.ui.regions["crop"].rect
    first, last = (
        (round(rect.x + x * rect.w / 300), round(rect.y + y * rect.h / 260)) for x, y in ((57, 17), (263, 223))
    )
    app.post(pygame.MOUSEBUTTONDOWN, pos=first, button=1)
    app.post(pygame.MOUSEBUTTONUP, pos=last, button=1)
    app.click("answer:ok")
    assert app.map.replace("S", ".").replace("G", ".") == "/".join(rows)
