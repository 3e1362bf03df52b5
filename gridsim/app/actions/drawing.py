"""Using the tool in hand on a cell, by mouse or by keyboard."""

from gridsim.app.actions import camera, editing, planning, viewing, workspaces
from gridsim.app.state.app import App
from gridsim.app.state.policy_stroke import PolicyStroke
from gridsim.app.state.stroke import Shape, Stroke
from gridsim.app.state.tools import PICKED, tool_for
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.world import edits
from gridsim.world.level import FLOOR
from gridsim.world.schema import Cell, Tile, updated


def choose_tool(app: App, name: str) -> None:
    """Arrows are drawn where they can be seen: in Plan, unless the agent follows them."""
    tools = app.tools
    if name == "policy" and app.session.snapshot.followed is None:
        workspaces.switch_to(app, "plan")
    if name == "policy" and app.planning:
        planning.show_exact_values(app.planning)
    tools.tool, tools.portal, tools.stroke = name, None, None
    if name != "select":
        tools.selection = tools.anchor = None


def arm(app: App, name: str | None) -> None:
    """Picks a brush in Present or in a lesson, or with None puts it down."""
    app.tools.armed = name is not None
    if name:
        choose_tool(app, tool_for(name).name)


def choose_shape(app: App, shape: Shape) -> None:
    """Choosing the one in use goes back to freehand."""
    app.tools.shape, app.tools.stroke = "pen" if shape == app.tools.shape else shape, None
    if app.tools.tile(app.session.level) is None:
        choose_tool(app, "wall")


def set_brush(app: App, tile: Tile) -> None:
    app.tools.tiles[app.tools.tool] = tile


def set_on_the_brush(app: App, key: str, value: object) -> None:
    set_brush(app, updated(app.tools.tiles[app.tools.tool], {key: value}, typed=True))


def set_key_name(app: App, name: str) -> None:
    """Of the Key and the Door brushes together, so that the one drawn next fits the other."""
    app.tools.tiles |= {"key-tile": Tile(key=name), "door": Tile(door=name)}


def pick(app: App, cell: Cell) -> None:
    """Takes up the tool that paints that cell's tile."""
    level, tools = app.session.level, app.tools
    if level.contains(cell):
        tile = level.tile_at(cell, app.session.stage)
        brushes = {**tools.tiles, "goal": level.legend["G"]} if level.legend["G"].is_goal else tools.tiles
        choose_tool(app, next((name for name, each in brushes.items() if each == tile), PICKED.name))
        set_brush(app, tile)


def begin_arrows(
    app: App, cell: Cell, action: int | None = None, *, erasing: bool = False, adding: bool = False
) -> None:
    app.tools.stroke = PolicyStroke(app.session.level, cell, action, erasing, adding)
    if app.planning:
        planning.show_exact_values(app.planning)
    continue_stroke(app, cell)


def begin_stroke(app: App, cell: Cell, *, erasing: bool = False, straight: bool = False, adding: bool = False) -> None:
    session, tools = app.session, app.tools
    tile, shape = (
        FLOOR if erasing else tools.tile(session.level),
        "line" if straight and tools.shape == "pen" else tools.shape,
    )
    tools.selection, tools.stroke = None, Stroke.begin(session.level, session.stage, tile, cell, shape, adding=adding)
    continue_stroke(app, cell)


def continue_stroke(app: App, cell: Cell) -> None:
    if stroke := app.tools.stroke:
        try:
            stroke.reach(cell)
        except GridsimError:
            app.tools.stroke = None
            raise
        if stroke.live:
            editing.change(app, stroke.level, gesture=True)


def end_stroke(app: App) -> None:
    stroke, app.tools.stroke = app.tools.stroke, None
    if stroke is None:
        return
    is_a_start = isinstance(stroke, Stroke) and stroke.tile.start
    first_start = is_a_start and not any(tile.start for tile in stroke.base_level.tiles_in_use())
    editing.change(app, stroke.level, gesture=True)
    if first_start and not any(tile.is_goal for tile in stroke.level.tiles_in_use()):
        choose_tool(app, "goal")
        app.layers.say(_("Click to place a goal."))


def end_gesture(app: App) -> None:
    """A button or a key has been let go, so the next change is another undo."""
    if app.tools.stroke and app.tools.stroke.shape not in ("rectangle", "outline") and not app.tools.drag:
        end_stroke(app)
    app.session.history.end_gesture()


def place_portal(app: App, cell: Cell) -> None:
    """Its way in the first time, and its way out the second."""
    level, way_in, app.tools.portal = app.session.level, app.tools.portal, None
    if not level.contains(cell):
        return
    if way_in is None:
        app.tools.portal = cell
    elif way_in != cell:
        editing.change(app, edits.paint(level, [way_in], Tile(then="teleport", to=cell)))


def inspect(app: App, cell: Cell) -> None:
    app.tools.inspected = cell if app.session.level.contains(cell) else None
    if app.tools.inspected:
        camera.reveal(app, cell)
    if plan := app.planning:
        plan.action, plan.shows_settings, plan.cells = None, False, None
    elif app.tools.inspected and not (app.lesson or app.appearance.presenting):
        viewing.turn_to(app, "table" if app.view.page == "table" else "cell")


def draw_with_keys(app: App) -> None:
    app.session.playback.driving, app.tools.cursor = False, app.tools.inspected or (0, 0)
    camera.reveal(app, app.tools.cursor)
