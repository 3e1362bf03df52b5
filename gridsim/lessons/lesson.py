"""A lesson and its scenes. They hold data only."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from gridsim.i18n import language
from gridsim.lessons.setup import Setup
from gridsim.lessons.task import Task


@dataclass(frozen=True)
class Words:
    """Texts by their key, and the same in other languages."""

    own: Mapping[str, str]
    translations: Mapping[str, Mapping[str, str]]

    def __getitem__(self, key: str) -> str:
        return self.translations.get(language(), {}).get(key) or self.own.get(key, "")


@dataclass(frozen=True, eq=False)
class Scene:
    words: Words
    """`title`, `text`, and `after`, which is said once the task is done."""
    setup: Setup
    controls: tuple[str, ...] = ()
    """Nothing else shows, and no other shortcut works."""
    clicks: int = 0
    """The steps that a clicker takes here, before it goes on."""
    task: Task | None = None


@dataclass(frozen=True, eq=False)
class Lesson:
    origin: str
    """A built-in lesson's id, or the path of its file."""
    words: Words
    """`name` and `about`."""
    scenes: tuple[Scene, ...]

    @cached_property
    def scene_keys(self) -> list[str]:
        """What progress is kept under: the title, so that adding a scene does not disturb it."""
        seen, keys = Counter[str](), []
        for title in (scene.words.own.get("title", "") for scene in self.scenes):
            seen[title] += 1
            keys.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
        return keys
