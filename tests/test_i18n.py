import ast
import re
from importlib import resources
from pathlib import Path

import pygame.freetype
import pytest
from babel.messages import extract, pofile

import gridsim
from gridsim.draw.fonts import noto_path
from gridsim.files.gallery import LEVEL_IDS, built_in

ASSETS = resources.files("gridsim.assets")


def forms(text):
    """A plain message as one form, and a plural one as all of its forms."""
    return (text,) if isinstance(text, str) else tuple(form for form in text if form is not None)


def placeholders(texts):
    return {found for text in texts for found in re.findall(r"\{[^{}]*\}", text)}


def without_glyphs(text, fonts):
    return {character for character in set(text) if all(font.get_metrics(character)[0] is None for font in fonts)}


@pytest.fixture(scope="module")
def messages():
    found = extract.extract_from_dir(Path(gridsim.__file__).parent, keywords={**extract.DEFAULT_KEYWORDS, "N_": None})
    messages = {forms(message) for _file, _line, message, _comments, _context in found}
    assert messages
    return messages


@pytest.fixture(scope="module")
def catalogue():
    """Fuzzy entries are left out, as they are when the app loads it."""
    with (ASSETS / "locale" / "zh.po").open("rb") as file:
        entries = pofile.read_po(file, abort_invalid=True)
    return {forms(entry.id): forms(entry.string) for entry in entries if entry.id and not entry.fuzzy}


@pytest.fixture
def fonts():
    """pygame.Font.metrics will not do: for a missing glyph it measures the font's placeholder."""
    pygame.freetype.init()
    return [pygame.freetype.Font(str(path), 12) for path in (ASSETS / "fonts" / "Inter-Regular.otf", noto_path())]


def test_every_message_is_translated(messages, catalogue):
    assert {message for message in messages if not all(catalogue.get(message, [""]))} == set()


def test_no_message_hides_in_an_f_string():
    """Babel finds those on Python 3.12 but not on 3.11."""
    trees = [ast.parse(path.read_bytes()) for path in Path(gridsim.__file__).parent.rglob("*.py")]
    f_strings = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)]
    calls = [ast.unparse(node) for each in f_strings for node in ast.walk(each) if isinstance(node, ast.Call)]
    assert [call for call in calls if re.match(r"(_|ngettext)\(['\"]", call)] == []


def test_the_catalogue_has_no_message_that_the_code_lacks(messages, catalogue):
    assert catalogue.keys() - messages == set()


def test_translations_keep_their_placeholders(catalogue):
    assert [message for message, chinese in catalogue.items() if placeholders(message) != placeholders(chinese)] == []


@pytest.mark.parametrize("level_id", LEVEL_IDS)
def test_a_built_in_level_has_a_chinese_name_and_about(level_id):
    chinese = built_in(level_id).translations.get("zh", {})
    assert chinese.get("name")
    assert chinese.get("about")


def test_every_character_has_a_glyph(messages, catalogue, fonts):
    texts = [text for each in (*messages, *catalogue.values()) for text in each]
    for level in map(built_in, LEVEL_IDS):
        texts += [level.name, level.about, level.source, *level.translations.get("zh", {}).values()]
    texts += [file.read_text("utf-8").replace("\n", "") for file in (ASSETS / "lessons").iterdir()]
    assert without_glyphs("".join(texts), fonts) == set()


@pytest.mark.parametrize("missing", ["\U0001f600", "\u0e01"])
def test_a_missing_glyph_is_noticed(fonts, missing):
    assert without_glyphs(f"Q 值 α{missing}", fonts) == {missing}
