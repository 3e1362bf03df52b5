"""The `gym` and `gymnasium` packages that a person's code imports in place of the real ones."""

import functools
from collections.abc import Callable
from typing import Any

from gridsim.student.gym_worlds import GymWorld, gym_world_for, random_lake
from gridsim.student.sandbox import Stub, replace_package
from gridsim.student.stand_in import Discrete, StandIn


class _Wrapper:
    def __init__(self, env: Any = None) -> None:
        self.env = env

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self).get("env"), name)

    def __class_getitem__(cls, types: object) -> type:
        return cls


def replace_gym(make: Callable[[GymWorld], StandIn]) -> None:
    registered: dict[str, tuple[str, dict[str, Any]]] = {}

    def register(id: str, entry_point: object = "", kwargs: Any = None, **options: Any) -> None:
        registered[id] = str(entry_point), {**(kwargs or {}), **options}

    def make_by_id(id: str, *arguments: object, **options: Any) -> StandIn:
        entry_point, defaults = registered.get(id, ("", {}))
        return make(gym_world_for("FrozenLake" if "FrozenLake" in entry_point else id, defaults | options))

    def unwrapped(env: object, *arguments: object, **keywords: object) -> object:
        return env

    members: dict[str, object] = {
        **dict.fromkeys(("TimeLimit", "RecordEpisodeStatistics", "RecordVideo", "Monitor"), unwrapped),
        **{name: functools.partial(make_by_id, name) for name in ("FrozenLakeEnv", "CliffWalkingEnv", "TaxiEnv")},
        "make": make_by_id,
        "register": register,
        "generate_random_map": random_lake,
        "Discrete": Discrete,
        "Env": Stub(),
        "Wrapper": _Wrapper,
        "__version__": "1.0.0",
    }
    for package in ("gym", "gymnasium"):
        replace_package(package, members)
