"""A worksheet on A4: the world, Q-learning and a sweep to work by hand, and the answers on the last page."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from pygame import FRect

from gridsim.draw import board, documents
from gridsim.draw.figures import draw_map
from gridsim.draw.overlays import Overlays
from gridsim.draw.page import A4, NOTE, TEXT, Pages
from gridsim.draw.scene import Scene, bare_scene
from gridsim.draw.theme import GREY, Style
from gridsim.draw.tiles import tile_picture
from gridsim.draw.vector import VectorCanvas
from gridsim.draw.viewport import Viewport
from gridsim.explain import captions, numbers
from gridsim.explain import worksheet as words
from gridsim.explain.backups import subscript
from gridsim.explain.exercises import ALPHA, Exercises
from gridsim.files.disk import replacing
from gridsim.i18n import _, ngettext
from gridsim.world.tables import near_best_sets
from gridsim.world.transitions import ARROWS, Floats

_TITLE = Style(26, "SemiBold")
_LETTERS = "ABCD"
_SWATCH = 44


def save_worksheet(sheet: Exercises, path: Path) -> None:
    title = _title(sheet)
    data = documents.as_pdf(worksheet_pages(sheet), title, A4)
    with replacing(path) as file:
        file.write(data)


def worksheet_pages(sheet: Exercises) -> list[VectorCanvas]:
    pages = Pages()
    _header(pages, _title(sheet), for_a_name=True)
    _world(pages, sheet)
    _updates(pages, sheet)
    _sweep(pages, sheet)
    pages.turn()
    _header(pages, _("Answers"), for_a_name=False)
    _answers(pages, sheet)
    pages.number(captions.joined([_title(sheet), _("sheet {seed}").format(seed=sheet.seed)]))
    return pages.all


def _title(sheet: Exercises) -> str:
    return sheet.level.words("name") or _("Worksheet")


def _header(pages: Pages, title: str, *, for_a_name: bool) -> None:
    place, canvas = pages.take(48), pages.canvas
    canvas.text(title, place.x, place.y + 16, _TITLE, width=place.w - 300 * for_a_name)
    if for_a_name:
        x = canvas.text(_("Your name"), place.right - 280, place.y + 20, NOTE, GREY.muted) + 8
        canvas.rule(x, place.y + 28, place.right - x, colour=GREY.grid)
    canvas.rule(place.x, place.bottom - 4, place.w, colour=GREY.ink)


def _world(pages: Pages, sheet: Exercises) -> None:
    """A narrow map has its rules beside it."""
    level, (rows, cols) = sheet.level, sheet.level.shape
    pages.heading(_("The world"))
    beside = cols <= 6 and rows <= 8
    side = _side(sheet, 350 if beside else pages.width, 280 if beside else 250, least=16)
    top, left, width = pages.y, pages.left, pages.width
    _map(pages, bare_scene(level), side, pages.take(_height(sheet, side)), centred=not beside)
    first_page, bottom = pages.canvas, pages.y
    if beside:
        indent = cols * side + board.RULER + 32
        pages.y, pages.left, pages.width = top + board.RULER - 4, left + indent, width - indent
    for text in words.rule_words(sheet) if beside else [" ".join(words.rule_words(sheet))]:
        pages.paragraph(text)
    pages.y, pages.left, pages.width = max(pages.y, bottom * (pages.canvas is first_page)), left, width
    described = [(tile, text) for tile in level.tiles_in_use() if (text := words.tile_words(level, tile))]
    half = pages.width / 2
    for pair in (described[first : first + 2] for first in range(0, len(described), 2)):
        heights = [pages.canvas.height_of(text, half - _SWATCH - 24, NOTE) for _tile, text in pair]
        place, canvas = pages.take(max(_SWATCH, *heights) + 6), pages.canvas
        for x, (tile, text), height in zip((place.x, place.centerx), pair, heights, strict=False):
            swatch = FRect(x, place.y, _SWATCH, _SWATCH)
            canvas.box(swatch, None, GREY.line, radius=0)
            if picture := tile_picture(tile, canvas.px(_SWATCH), canvas.scale, GREY, VectorCanvas):
                canvas.blit(picture, canvas.pixels(swatch).topleft)
            canvas.paragraph(text, swatch.right + 10, place.y + max(_SWATCH - height, 0) / 2, half - _SWATCH - 24, NOTE)


def _updates(pages: Pages, sheet: Exercises) -> None:
    cell, actions = sheet.world.space.decode, range(sheet.world.actions)
    states = sheet.states_read
    pages.keep_together(270 + 25 * len(states) + 34 * len(sheet.updates))
    pages.heading(_("1. Q-learning"))
    pages.paragraph(_("The agent has been learning for a while. These are the Q-values that you will need."))
    given = [
        [str(cell(state)), *(numbers.fixed(q, sheet.decimals) for q in sheet.q[state].tolist())] for state in states
    ]
    head = [_("cell"), *map(words.action_words, actions), _("best move after")]
    pages.table(head, [[*row, ""] for row in given], [*[1] * (len(head) - 1), 1.4], 25)
    task = _(
        "It now takes these steps. Update the table after each, with α = {alpha}. After an ending, the target is "
        "just r. Round each new value to {decimals}, and carry on from that. Last, fill in each cell's best move above."
    )
    pages.paragraph(task.format(alpha=words.exact(ALPHA), decimals=_decimals(sheet)))
    pages.formulas(_("target = r + γ max Q(s′, a′)"), _("Q(s, a) ← Q(s, a) + α (target − Q(s, a))"))
    steps = [
        [
            str(number),
            str(cell(each.state)),
            words.action_words(each.action),
            words.exact(each.reward),
            _("the end") if each.terminated else str(cell(each.next_state)),
            "",
            "",
        ]
        for number, each in enumerate(sheet.updates, 1)
    ]
    pages.table(["", "s", "a", "r", "s′", _("target"), _("new Q(s, a)")], steps, [0.45, 1, 1.1, 0.9, 1, 2.9, 2.9], 34)


def _sweep(pages: Pages, sheet: Exercises) -> None:
    old, new = _value_names(sheet)
    beside = sheet.level.shape[1] <= 8
    side = _side(sheet, pages.width / 2 - 10 if beside else pages.width, 420 if beside else 290)
    height = _height(sheet, side) + 26
    pages.turn()
    pages.heading(_("2. Value iteration"))
    task = _(
        "{old} has the values after {sweeps}. For each lettered cell, work out what every action is worth, to "
        "{decimals}. The largest is its {new}: write that down, with an arrow for each action that earns it."
    )
    sweeps = ngettext("{n} sweep", "{n} sweeps", sheet.sweep.before.sweeps)
    task = task.format(old=old, new=new, sweeps=sweeps, decimals=_decimals(sheet))
    pages.paragraph(f"{task} {words.covered_words(sheet, old)}")
    pages.formulas(f"Q(s, a) = Σ p(s′|s, a) [r + γ {old}(s′)]", f"{new}(s) = max Q(s, a)")
    place = pages.take(height)
    place.w = place.w / 2 if beside else place.w
    view = _map(pages, _values_scene(sheet, sheet.sweep.before.V), side, place, old)
    if beside or pages.room >= height + 180:  # a blank grid, where that leaves room for the table
        view = _map(pages, bare_scene(sheet.level), side, place.move(place.w, 0) if beside else pages.take(height), new)
    _letter(pages, sheet, view)
    head = [_("cell"), *map(words.action_words, range(sheet.world.actions)), new]
    rows = [[name, *[""] * (len(head) - 1)] for name in _cell_names(sheet)]
    tall = min(max((pages.room - 44) / len(rows), 32), 110)
    pages.table(head, rows, [0.7, *[1] * sheet.world.actions, 0.7], tall)


def _answers(pages: Pages, sheet: Exercises) -> None:
    cell, (_old, new) = sheet.world.space.decode, _value_names(sheet)
    pages.heading(_("1. Q-learning"))
    steps = [
        [str(number), f"{cell(each.state)} {ARROWS[each.action]}", *words.update_working(sheet, each)]
        for number, each in enumerate(sheet.updates, 1)
    ]
    pages.table(["", "s, a", _("target"), _("new Q(s, a)")], steps, [0.4, 1.1, 3.7, 4.3], 26)
    states = sheet.states_read
    best = [_arrows(actions) for actions in near_best_sets(sheet.q_after[states]).tolist()]
    head = [_("cell"), *(str(cell(state)) for state in states)]
    pages.table(head, [[_("best move after"), *best]], [1.8, *[1] * len(states)], 26)

    pages.heading(_("2. Value iteration"))
    rows, workings = [], []
    for name, (state, backup) in zip(_cell_names(sheet), sheet.backups.items(), strict=True):
        values = [numbers.fixed(each.q, sheet.decimals) for each in backup.choices]
        result = f"{numbers.fixed(backup.value, sheet.decimals)} {_arrows(int(sheet.sweep.arrows[state]))}"
        rows.append([name, *values, result])
        choice = backup.choices[backup.likeliest]
        workings.append(f"{name} {words.action_words(choice.action)}: {words.backup_working(sheet, backup, choice)}")
    head = [_("cell"), *map(words.action_words, range(sheet.world.actions)), new]
    pages.table(head, rows, [1] * len(head), 26)
    pages.paragraph("\n".join(workings), NOTE)
    side = int(min(_side(sheet, pages.width, 420), (pages.room - board.RULER - 42) / sheet.level.shape[0]))
    if side >= 30:  # the whole sweep, where there is room to write its values
        scene = _values_scene(sheet, sheet.sweep.V)
        scene = replace(scene, overlays=replace(scene.overlays, arrows=True), arrows=sheet.sweep.arrows)
        _letter(pages, sheet, _map(pages, scene, side, pages.take(_height(sheet, side) + 26), new))


def _side(sheet: Exercises, width: float, height: float, least: int = 31) -> int:
    """Of a cell. Whatever the height, it stays large enough for a number."""
    rows, cols = sheet.level.shape
    return int(min(88, (width - board.RULER) / cols, max(height / rows, least)))


def _height(sheet: Exercises, side: int) -> float:
    return sheet.level.shape[0] * side + board.RULER + 16


def _map(pages: Pages, scene: Scene, side: int, place: FRect, name: str = "", *, centred: bool = True) -> Viewport:
    rows, cols = scene.level.shape
    frame = FRect(place.x + board.RULER, place.y + board.RULER + 26 * bool(name), cols * side, rows * side)
    if centred:
        frame.centerx = place.centerx + board.RULER / 2
    pages.canvas.text(name, frame.centerx, place.y + 12, TEXT._replace(weight="SemiBold"), align="center")
    return draw_map(pages.canvas, frame, scene)


def _values_scene(sheet: Exercises, values: Floats) -> Scene:
    scene, states = bare_scene(sheet.level), sheet.world.space.size
    overlays = Overlays("values", arrows=False, decimals=sheet.decimals)
    q = values[:states, None].repeat(4, axis=1)
    return replace(scene, q=q, overlays=overlays, arrows=np.zeros(states, np.uint8))


def _letter(pages: Pages, sheet: Exercises, view: Viewport) -> None:
    canvas = pages.canvas
    for letter, state in zip(_LETTERS, sheet.backups, strict=False):
        box = canvas.points(view.rect(sheet.world.space.decode(state)))
        tag = FRect(box.topleft, (min(box.w * 0.32, 17),) * 2)
        canvas.box(box, None, GREY.ink, radius=0, thickness=2)
        canvas.fill(tag, GREY.ink)
        canvas.text(letter, *tag.center, Style(tag.w * 0.75, "SemiBold"), GREY.card, "center")


def _cell_names(sheet: Exercises) -> list[str]:
    return [
        f"{letter} {sheet.world.space.decode(state)}" for letter, state in zip(_LETTERS, sheet.backups, strict=False)
    ]


def _value_names(sheet: Exercises) -> tuple[str, str]:
    return "V" + subscript(sheet.sweep.before.sweeps), "V" + subscript(sheet.sweep.now.sweeps)


def _decimals(sheet: Exercises) -> str:
    return ngettext("{n} decimal", "{n} decimals", sheet.decimals)


def _arrows(actions: int) -> str:
    return "".join(arrow for action, arrow in enumerate(ARROWS) if actions >> action & 1)
