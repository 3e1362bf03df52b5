import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsim.files.gallery import LEVEL_IDS, built_in
from gridsim.files.level_file import parse_level
from gridsim.files.level_writer import format_level
from gridsim.world import edits
from gridsim.world.level import WALL
from gridsim.world.schema import Rules, Tile
from tests.worlds import levels

TYPED = """# For Tuesday
Name = 'Ridge'   # on the slide
map = '''
  s  .  .

  .  C  G
'''
[tiles]
C = { reward = -5, then = "restart" }  # ouch
K = { reward = 2 }  # for later

[AGENT]
alpha = 0.5  # the default, but said
Epsilon-Decay = 0.990

[[changes]]  # at half time
at_step = 10
map = '''
S..
..G'''
[fr]
name = "Crête"
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("edit", "replacements"),
    [
        (lambda level: level, {}),
        (lambda level: edits.paint(level, [(0, 2)], WALL), {"s  .  .": "s  .  #", "S..": "S.#"}),
        (lambda level: level.with_settings(alpha=0.25), {"0.5 ": "0.25 "}),
        (lambda level: level.with_settings(epsilon_decay=0.5), {"0.990": "0.5"}),
        (lambda level: level.replace(name="Top"), {"'Ridge'": '"Top"'}),
        (lambda level: level.replace(legend=level.legend | {"C": Tile(reward=-9.0, then="restart")}), {"-5": "-9.0"}),
    ],
)
def test_only_what_was_changed_is_changed(edit, replacements, line_end):
    expected = TYPED
    for old, new in replacements.items():
        expected = expected.replace(old, new)
    assert format_level(edit(parse_level(TYPED.replace("\n", line_end)))) == expected.replace("\n", line_end)


def test_a_value_that_goes_back_to_its_default_keeps_its_comment():
    text = "map = 'SG'\n[agent]\nalpha = 0.25  # try others\n"
    assert format_level(parse_level(text).with_settings(alpha=0.5)) == text.replace("0.25", "0.5")


LAYOUTS = [
    TYPED,
    "map = 'SG'",
    'map = "S.\\n.G"  # two rows\nagent = { alpha = 0.3 }\ntiles = { A = { reward = 1 } }',
    "agent.alpha = 0.3\nmap = 'SG'\ntiles.A.reward = 1\nrules.slip = 0.1\nagent.gamma = 0.5",
    "map = 'SG'\n[tiles.A]\nreward = 1\n[agent]\nseed = 1\n[tiles.B]\nreward = 2\n[tiles.G]\nthen = 'end'",
    *(built_in(level_id).document for level_id in LEVEL_IDS[::4]),
]


@pytest.mark.parametrize("typed", LAYOUTS, ids=range(len(LAYOUTS)))
@given(levels(), st.text(max_size=8))
def test_any_level_can_be_written_into_any_document(typed, level, name):
    level = level.replace(name=name, document=typed)
    written = format_level(level)
    assert parse_level(written).same_as(level)
    lines = "".join(typed.split("'''")[::2]).split("\n")  # a row of a map may begin with a wall
    assert all(line[line.index("# ") :] in written for line in lines if line.startswith(("# ", "Name")) and name)


def test_a_large_map_keeps_its_layout():
    text = "map = '''\n" + ("." * 300 + "\n") * 300 + "'''  # a field\n"
    changed = edits.paint(parse_level(text), [(0, 0)], WALL).replace(rules=Rules(slip=0.5))
    assert format_level(changed) == text.replace(".", "#", 1) + "\n[rules]\nslip = 0.5\n"
