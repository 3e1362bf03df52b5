"""The words for what a scene lets a person do."""

from gridsim.i18n import _
from gridsim.world.level import Level
from gridsim.world.schema import BadKey
from gridsim.world.settings import PARAMETERS, RULES

BUTTONS = ("run", "step", "back", "episode", "reset", "speed", "drive")
PANELS = ("equation", "chart", "view", "answer_key", "method")
BRUSHES = ("wall", "erase", "start", "goal", "pit", "coin")
MOVE_MARKS = "^>v<o"
_MOST_MOVES = 2000


def all_controls() -> list[str]:
    """Any `[agent]` or `[rules]` key is one too."""
    return [*BUTTONS, *PANELS, *BRUSHES, *PARAMETERS, *RULES]


def parse_moves(text: object, level: Level) -> tuple[int, ...]:
    marks, typed = MOVE_MARKS[: level.rules.actions], "".join(str(text).lower().split())
    if not isinstance(text, str) or set(typed) - set(marks) or len(typed) > _MOST_MOVES:
        message = _("This must be up to {most} of the marks {marks}, in quotes.")
        raise BadKey("moves", message.format(most=_MOST_MOVES, marks=" ".join(marks)))
    return tuple(map(marks.index, typed))
