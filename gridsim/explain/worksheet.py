"""A worksheet's words: the rules of its world, and the working of each answer."""

from fractions import Fraction

import numpy as np

from gridsim.explain import numbers
from gridsim.explain.backups import Backup, Choice, expected_return
from gridsim.explain.exercises import ALPHA, Exercises, Update
from gridsim.explain.steps import bracketed
from gridsim.i18n import _
from gridsim.world.level import Level
from gridsim.world.schema import Tile
from gridsim.world.transitions import ACTION_NAMES, ARROWS, build_world


def exact(value: float) -> str:
    """With all of its digits, short of the noise in the last few."""
    return numbers.plain(value, 12)


def chance_words(chance: float) -> str:
    """A third is 1/3."""
    fraction = Fraction(chance).limit_denominator(100)
    return str(fraction) if len(exact(chance)) > 8 and abs(fraction - chance) < 1e-9 else exact(chance)


def action_words(action: int) -> str:
    return f"{ARROWS[action]} {_(ACTION_NAMES[action])}"


def rule_words(sheet: Exercises) -> list[str]:
    level, rules = sheet.level, sheet.level.rules
    bump = rules.step_reward if rules.bump_reward is None else rules.bump_reward
    noisy = rules.noise or any(tile.noise for tile in level.tiles_in_use())
    windy = any(tile.wind != (0, 0) for tile in level.tiles_in_use())
    sentences = [
        _("A cell is (row, column). The discount is γ = {gamma}.").format(gamma=exact(level.settings.gamma)),
        _("A move pays {step}, unless a cell below says otherwise.").format(step=_signed(rules.step_reward)),
        _("A bump into a wall or the edge pays {bump}, and goes nowhere.").format(bump=_signed(bump)),
        _slip_words(level, rules.slip) if rules.slip else "",
        _("With wind, a move goes up or down first and then across, each as far as there is room.") * windy,
        _("The action ○ stay enters the same cell again, and never slips.") * rules.stay,
        _("Rewards are noisy, and those given here are their means.") * bool(noisy),
        _("Everything has been collected already, and every door is open.") * sheet.had_items,
    ]
    return [sentence for sentence in sentences if sentence]


def tile_words(level: Level, tile: Tile) -> str:
    """Empty for a tile that needs no words."""
    if tile.wall:
        return ""
    reward, leaving = _signed(level.rules.step_reward if tile.reward is None else tile.reward), tile.when == "leave"
    pays = _("Any action here pays {reward}.") if leaving else _("Entering pays {reward}.")
    starts = len(build_world(level).starts)
    then = {
        None: "",
        "end": _("Then the episode ends.") if leaving else _("The episode ends, so this cell is worth 0."),
        "restart": _("Then the agent is back at a start, each as likely as any other.")
        if starts > 1
        else _("Then the agent is back at the start."),
        "teleport": _("Then the agent is at {cell}.").format(cell=tile.to),
    }[tile.then]
    pushes = [
        f"{abs(cells)} {ARROWS[ways[cells > 0]]}"
        for cells, ways in zip(tile.wind, ((0, 2), (3, 1)), strict=True)
        if cells
    ]
    sentences = [
        _("The start.") * tile.start,
        pays.format(reward=reward) if tile.then or tile.reward is not None else "",
        then,
        _("Wind adds {push} to a move from here.").format(push=_(", ").join(pushes)) if pushes else "",
        "" if tile.slip in (None, level.rules.slip) else _("From here:") + " " + _slip_words(level, tile.slip or 0),
    ]
    text = " ".join(sentence for sentence in sentences if sentence)
    cells = np.argwhere(np.array([each == tile for each in level.tiles])[level.maps[0]]).tolist()
    # Two kinds of tile may look alike.
    return f"{' '.join(str(tuple(cell)) for cell in cells)}: {text}" if text and len(cells) <= 4 else text


def covered_words(sheet: Exercises, name: str) -> str:
    values = [
        f"{name}{sheet.world.space.decode(state)}\xa0=\xa0{numbers.fixed(sheet.sweep.before.V[state], sheet.decimals)}"
        for state in sheet.covered_states
    ]
    return _("Under the tiles: {values}.").format(values=_(", ").join(values)) if values else ""


def update_working(sheet: Exercises, update: Update) -> tuple[str, str]:
    """Its target, and its new value."""
    gamma, reward, target = map(exact, (sheet.level.settings.gamma, update.reward, update.target))
    old, future, new = (numbers.fixed(value, sheet.decimals) for value in (update.old, update.future, update.new))
    if update.terminated:
        to_target = reward + " " + _("(nothing follows an ending)")
    else:
        sign = numbers.equals_sign(lambda r, gamma, q: r + gamma * q, (reward, gamma, future), target)
        to_target = f"{reward} + {gamma} × {bracketed(future)} {sign} {target}"
    sign = numbers.equals_sign(lambda q, alpha, target: q + alpha * (target - q), (old, exact(ALPHA), target), new)
    return to_target, f"{old} + {exact(ALPHA)} × ({target} − {bracketed(old)}) {sign} {new}"


def backup_working(sheet: Exercises, backup: Backup, choice: Choice) -> str:
    """One action's sum over its outcomes. Those that come to the same are taken together."""
    chances: dict[tuple[float, float], float] = {}
    for each in choice.outcomes:
        chances[each.reward, each.future] = chances.get((each.reward, each.future), 0) + each.chance
    gamma, total = exact(backup.gamma), numbers.fixed(choice.q, sheet.decimals)
    rows = [
        (chance_words(chance), exact(reward), _value(sheet, future)) for (reward, future), chance in chances.items()
    ]
    inner = [f"{reward} + {gamma} × {bracketed(future)}" for _chance, reward, future in rows]
    terms = inner if len(rows) == 1 else [f"{row[0]} × ({text})" for row, text in zip(rows, inner, strict=True)]

    sign = numbers.equals_sign(expected_return, [gamma, *(number for row in rows for number in row)], total)
    return f"{' + '.join(terms)} {sign} {total}"


def _value(sheet: Exercises, value: float) -> str:
    """The mean over several starts may have more decimals than the grid."""
    printed = numbers.fixed(value, sheet.decimals)
    return printed if numbers.as_printed(printed) == numbers.as_printed(exact(value)) else numbers.plain(value, 6)


def _slip_words(level: Level, slip: float) -> str:
    to_the_sides = level.rules.slip_to == "sides"
    sentence = (
        _("A move goes the way meant with chance {ahead}, and to each side with chance {aside}.")
        if to_the_sides
        else _("A move goes the way meant with chance {ahead}, and each other way with chance {aside}.")
    )
    return sentence.format(ahead=chance_words(1 - slip), aside=chance_words(slip / (2 if to_the_sides else 3)))


def _signed(value: float) -> str:
    return numbers.signed(value, 12)
