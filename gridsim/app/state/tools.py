"""The drawing tools, and what is in hand."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gridsim.app.state.policy_stroke import PolicyStroke
from gridsim.app.state.selection import Selection
from gridsim.app.state.stroke import Shape, Stroke
from gridsim.i18n import N_
from gridsim.world.blocks import Block
from gridsim.world.level import FLOOR, GOAL, PIT, START, WALL, Level
from gridsim.world.schema import Cell, Tile


class Tool(NamedTuple):
    name: str
    label: str
    icon: str
    key: str
    tip: str


MAIN_TOOLS = (
    Tool("inspect", N_("Inspect"), "mouse-pointer-2", "1", N_("See a cell's Q-values, and edit it. Drag to pan")),
    Tool("wall", N_("Wall"), "brick-wall", "2", N_("Draw walls. Hold Shift for a straight line")),
    Tool("erase", N_("Erase"), "eraser", "3", N_("Back to floor. A right drag erases with any tool")),
    Tool("start", N_("Start"), "house", "4", N_("Put the start here. Hold Ctrl to add another")),
    Tool("goal", N_("Goal"), "flag", "5", N_("A reward that ends the episode")),
    Tool("pit", N_("Pit"), "skull", "6", N_("A penalty that ends the episode")),
    Tool("reward", N_("Coin"), "coins", "7", N_("A coin, mud, a prize, or any reward that you type")),
)
POLICY = Tool(
    "policy",
    N_("Policy"),
    "signpost",
    "Shift+A",
    N_("Draw arrows to follow: drag along a route, or click a cell's side. Shift adds one, and a right drag erases"),
)
MORE_TOOLS = (
    Tool("key-tile", N_("Key"), "key-round", "Shift+K", N_("Entering picks it up, for the rest of the episode")),
    Tool("door", N_("Door"), "lock", "Shift+D", N_("It is a wall until that key is held")),
    Tool("endless", N_("Endless coin"), "infinity", "Shift+N", N_("Pays on every visit, again and again")),
    POLICY,
    Tool("cliff", N_("Cliff"), "mountain", "8", N_("A penalty, and back to the start without ending the episode")),
    Tool("ice", N_("Ice"), "snowflake", "9", N_("Moves from here may slip")),
    Tool("wind", N_("Wind"), "wind", "0", N_("Moves from here are blown off course")),
    Tool("portal", N_("Portal"), "orbit", "G", N_("Click where it goes in, then where it comes out")),
    Tool(
        "pick",
        N_("Eyedropper"),
        "pipette",
        "J",
        N_("Click a cell to paint more like it. Alt+click does it with any tool"),
    ),
    Tool("select", N_("Select"), "square-dashed", "S", N_("Drag over cells, and then move, copy, flip or delete them")),
)
PICKED = Tool("picked", N_("Picked"), "paintbrush", "", "")
TOOLS = {tool.name: tool for tool in (*MAIN_TOOLS, *MORE_TOOLS, PICKED)}
SHAPES: dict[Shape, Tool] = {
    "pen": Tool("pen", N_("Freehand"), "pencil", "Shift+P", N_("Paint the cells that you drag over")),
    "rectangle": Tool(
        "rectangle", N_("Rectangle"), "rectangle-horizontal", "Shift+B", N_("Drag from corner to corner")
    ),
    "outline": Tool("outline", N_("Outline"), "square", "Shift+O", N_("The edge of a rectangle")),
    "fill": Tool("fill", N_("Fill"), "paint-bucket", "Shift+F", N_("Paint all of the area that you click in")),
}

PRIZE = Tile(reward=0.5, then="end")
COIN = Tile(reward=0.1, once=True)
_FIRST_TILES = {
    "wall": WALL, "erase": FLOOR, "start": START, "goal": GOAL, "pit": PIT, "reward": COIN,
    "cliff": Tile(reward=-1.0, then="restart"), "ice": Tile(slip=0.5), "wind": Tile(wind=(-1, 0)),
    "key-tile": Tile(key="red"), "door": Tile(door="red"), "endless": Tile(reward=0.1),
}  # fmt: skip


def tool_for(name: str) -> Tool:
    """A lesson calls the Coin by its label."""
    return TOOLS["reward" if name == "coin" else name]


def mud_for(level: Level) -> Tile:
    """Its reward replaces the step reward, so it has to be well below that."""
    return Tile(reward=max(min(-0.1, round(3 * level.rules.step_reward, 6)), -1e12))


@dataclass
class Drag:
    """From a press on the board to its release. Places are in pixels."""

    kind: Literal["paint", "pan", "agent", "portal", "pick", "select", "move"]
    began_at: tuple[float, float]
    last_at: tuple[float, float]
    grip: Cell = (0, 0)
    """The cell of the selection that it holds."""


@dataclass
class Tools:
    tool: str = "wall"
    armed: bool = False
    """It was picked in Present or in a lesson, where a click does not otherwise draw."""
    shape: Shape = "pen"
    tiles: dict[str, Tile] = field(default_factory=_FIRST_TILES.copy)
    drag: Drag | None = None
    stroke: Stroke | PolicyStroke | None = None
    selection: Selection | None = None
    copied: tuple[str, Block] | None = None
    """A block, with the text that stands for it on the clipboard."""
    portal: Cell | None = None
    """The way in of a portal that is waiting for its way out."""
    cursor: Cell | None = None
    """Where the keyboard draws."""
    inspected: Cell | None = None
    carried_agent: Cell | None = None
    """Where the agent is, while it is being dragged."""
    anchor: Cell | None = None
    """The corner that a selection grows from."""

    def suit(self, level: Level) -> None:
        """For another level. One that has a cliff of its own gets more of the same."""
        self.put_down()
        self.tiles["cliff"] = next((tile for tile in level.tiles if tile.then == "restart"), _FIRST_TILES["cliff"])
        self.tool = "wall" if self.tool == PICKED.name else self.tool

    def put_down(self) -> None:
        self.drag = self.stroke = self.selection = self.portal = self.cursor = self.inspected = self.carried_agent = (
            self.anchor
        ) = None

    def follow(self, level: Level) -> None:
        """Lets go of whatever that level has no place for. A selection stops floating if something else changed it."""
        self.portal, self.cursor, self.inspected, self.anchor = (
            cell if cell and level.contains(cell) else None
            for cell in (self.portal, self.cursor, self.inspected, self.anchor)
        )
        if self.stroke and not self.drag and level not in (self.stroke.base_level, self.stroke.level):
            self.stroke = None
        if (selection := self.selection) and selection.level is not level and not self.drag:
            self.selection = Selection(selection.region, level) if selection.level.shape == level.shape else None

    def tile(self, level: Level) -> Tile | None:
        """What the tool paints. A level's own meaning of G is its goal."""
        if self.tool == "goal" and level.legend["G"].is_goal:
            return level.legend["G"]
        tile = self.tiles.get(self.tool)
        return None if tile and tile.to and not level.contains(tile.to) else tile
