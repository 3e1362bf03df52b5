from gridsim.lessons.lesson_file import parse_lesson
from gridsim.lessons.task import Attempt


def scene_of(keys):
    return parse_lesson(f"[[scenes]]\n{keys}", "lesson.toml").scenes[0]


def said(scene, answer=None, level=None):
    """Whether it is right, and the words."""
    return scene.task.check(scene.setup, Attempt(level or scene.setup.level, answer))[:2]
