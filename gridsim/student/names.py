"""What people call things. Names only say how to call their code, and what they meant its rates to be."""

import functools
import re
from collections.abc import Iterable

_COUNT = r"(n|nb|no|num|number|total)_?(of_)?"
_STATE = r"(state|obs|observation)"
_EPSILON = r"(eps|epsilon|epsi|exploration|explore(?=_)|ε)"

# The first that matches counts.
_ROLES = {
    "alpha": r"((init|initial|start)_)?(alpha|alfa|lr|l_?rate|learn(ing)?_?(rate|factor)|step_?size|eta|α)"
    r"(_?0|_start|_init)?",
    "gamma": r"gamma|gama|reward_decay|discount(ing)?(_?(factor|rate))?|dis|γ",
    "epsilon": rf"((init|initial|start|starting|max)_)?{_EPSILON}(_(rate|prob\w*|greedy))?"
    r"(_(start|init|initial|max|i|0))?|e_?greedy?|rar|exp_rate|random_action_(rate|prob)",
    "floor": r"(min|final|end)_\w+|\w+_(min|final|end|f)",
    "decay_steps": r"\w*(decay|anneal)\w*_(steps|episodes)",
    "decay": r"\w*decay\w*|radr|\w*(eps|epsilon)_(step|dec|delta)",
    "env": r"\w*env|environment|world|grid_?world|mdp|game|maze|task",
    "config": r"\w*(cfg|config|conf|params|parameters|settings|options|opts?|args|info)",
    "legal": r"action_?fc?n|get_\w*actions\w*",
    "action_count": rf"{_COUNT}(actions?|acts?|a)|(actions?|act|a)(_space)?_?(n|num|size|dims?|count|len|number)",
    "state_count": rf"{_COUNT}({_STATE}s?|s)|({_STATE}s?|s)(_space)?_?(n|num|size|dims?|count|len|number)",
    "action_space": r"(action|act)_?space",
    "state_space": rf"{_STATE}_?space|(all_|possible_)?states(_list)?",
    "actions": r"(\w+_)?(actions|moves)(_list|_next)?|action_(list|set)",
    "rows": rf"({_COUNT}|\w+_)?(rows?|height)|h|(size_|max_)y|y_(size|dim)",
    "cols": rf"({_COUNT}|\w+_)?(cols?|columns|width)|w|(size_|max_)x|x_(size|dim)",
    "size": r"((grid|maze|world|board|env|map|state|obs)_?)?(size|shape|dims?)|n",
    "episodes": r"\w*(episodes|epochs|iterations|iters?)\w*|(n|num|max|total)_?(episode|epoch|ep|eps|training)"
    r"|episode_(n|num|count)",
    "planning": r"\w*plan\w*|dyna",
    "steps": r"\w*steps\w*|max_(step|t)\w*|horizon",
    "episode": r"(i_|current_)?(episode|epoch|ep)(_(i|idx|index|number))?|t|i|step|time_?step",
    "seed": r"(random_)?seed",
    "rng": r"rng|rand|random_state|np_random",
    "table": r"q(_?(table|values?|func\w*|matrix))?",
    "initial": r"init\w*|default\w*|\w+_init",
    "switch": r"verbose|render\w*|debug|show\w*|plot\w*|display|load\w*",
    "training": r"(is_)?(train|training|learn|learning|explore)",
}

_PARTS = {
    "transition": r"transition|experience|exp|sample|sars|data",
    "truncated": r"trunc\w*",
    "done": r"(?!\w*no[nt]_?(done|term))\w*(done|termin\w+|finished|over|ended)\w*|d"
    r"|(\w+_)?end|is_(final|last|goal)\w*",
    "reward": r"(\w+_)?(reward|rew|rwd|r)(_\w+|\d)?",
    "action": r"(\w+_)?(action|act|a|move)(_\w*|\d|p|prime|next)?|na|at\d?",
    "state": r"(\w+_|next|new|old|prev)?(state|obs|observation|s|pos|position|cell|loc\w*)"
    r"(_\w*|\d|p|prime|next)?|ns|st\d?",
}
_LATER = re.compile(r"next|new|prime|after|future|succ|_$|^[sa]p$|^n[sa]$|tp1")
_EARLIER = re.compile(r"prev|old|last|before|tm1")

_ACTING = (
    r"(choose|select|get|take|pick|sample|decide|next|make)_?(an_|next_|the_)?(action|act|move)",
    r"act|action|choose|sample|select|decide|do",
    r"\w*(eps|epsilon|e)_?greedy\w*",
    r"(?!\w*(best|greedy|max|random|legal|valid|possible))(choose|select|get|pick|compute|agent)_\w*action(?!s)\w*",
    r"(get_|behaviou?r_)?policy|action_selection|\w*softmax\w*|move|play|step|predict|call__",
)
_LEARNING = (
    r"learn|update",
    r"(update|learn|train)_?(q\w*|table|values?|step|policy|agent|action_values?)|\w*(q|td|sarsa)\w*_(update|learn)",
    r"(?!\w*(eps|explor|rate|alpha|target|model|plot|param|state$))(update|learn)\w+|q_?learn\w*|sarsa\w*",
    r"observe\w*|train|step|fit|feedback|backup|process\w*|improve\w*",
)
AFTER_EPISODE = re.compile(
    rf"(decay|update|reduce|decrease|decrement|anneal|adjust)_?({_EPSILON}|alpha|lr|learning_rate|param\w*)(_rate)?"
    rf"|{_EPSILON}(_rate)?_(decay|update)|decay|(on_)?(end|finish)_(of_)?episode|(on_)?episode_(end|done)"
)
_DIRECTIONS = (
    ("up", "u", "north", "n", "^", "↑", "(-1, 0)"),
    ("right", "r", "east", "e", ">", "→", "(0, 1)"),
    ("down", "d", "south", "s", "v", "↓", "(1, 0)"),
    ("left", "l", "west", "w", "<", "←", "(0, -1)"),
)


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().lstrip("_")


@functools.cache
def role_of(name: str) -> str:
    """What an argument or a variable of that name holds, or nothing."""
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, snake_case(name))), "")


def part_of(name: str) -> str:
    """The kind of thing in a transition that the name is for, or nothing."""
    return next((kind for kind, pattern in _PARTS.items() if re.fullmatch(pattern, snake_case(name))), "")


def transition_parts(names: list[str]) -> dict[str, str]:
    """Which of a method's arguments take s, a, r, s_, a_, done, truncated, or the whole transition."""
    kinds = {name: part_of(name) for name in names if role_of(name) in ("", "floor") or name in ("ns", "na")}
    parts = {name: {"reward": "r"}.get(kind, kind) for name, kind in kinds.items() if kind}
    for kind, symbol in (("state", "s"), ("action", "a")):
        found = [name for name in kinds if kinds[name] == kind]
        found.sort(key=_lateness)
        alone_and_later = len(found) == 1 and (_LATER.search(found[0].lower()) or "action" not in kinds.values())
        parts |= dict(zip(found, [f"{symbol}_"] if alone_and_later else [symbol, f"{symbol}_"], strict=False))
    unused = (symbol for symbol in ("s", "a", "r", "s_", "done") if symbol not in parts.values())
    return parts | dict(zip((name for name in kinds if not kinds[name]), unused, strict=False))


def _lateness(name: str) -> tuple[int, str]:
    return bool(_LATER.search(name.lower())) - bool(_EARLIER.search(name.lower())), re.sub(r"\D", "", name)


def acting_methods(names: Iterable[str]) -> list[str]:
    """The likeliest first."""
    return _ranked(names, _ACTING)


def learning_methods(names: Iterable[str]) -> list[str]:
    return _ranked(names, _LEARNING)


def _ranked(names: Iterable[str], patterns: tuple[str, ...]) -> list[str]:
    names = sorted(names, key=len)
    return list(dict.fromkeys(name for each in patterns for name in names if re.fullmatch(each, snake_case(name))))


def in_gridsim_order(labels: list[object]) -> list[object]:
    """Actions that are named for directions as up, right, down and left. Any others follow as they come."""

    def direction(label: object) -> int:
        word = str(getattr(label, "name", label)).lower()
        return next((index for index, words in enumerate(_DIRECTIONS) if word in words), len(_DIRECTIONS))

    return sorted(labels, key=direction)
