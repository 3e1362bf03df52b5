import pytest
from hypothesis import given

from gridsim.errors import GridsimError
from gridsim.files.level_file import parse_level
from gridsim.files.level_writer import format_level
from gridsim.world import edits
from gridsim.world.level import FLOOR
from gridsim.world.policies import drawn_policy, with_arrows
from tests.worlds import level, levels

TYPED = "map = '''\nS . #\n. . G\n'''\n# mine\npolicy = '''\n  →   V  #\n  ><  >  G\n'''\n\n[agent]\ngamma = 0.5\n"


@pytest.mark.parametrize(
    ("picture", "policy", "sets"),
    [
        ("S.G", "^ <> .", [1, 10, 15]),
        ("S.G", "v>.", [4, 2, 15]),
        ("S/G", "<>/.", [10, 15]),
        ("S#G", "↓ # g", [4, 15, 15]),
    ],
)
def test_marks(picture, policy, sets):
    assert drawn_policy(level(picture, policy=policy)).tolist() == sets


def test_a_mark_for_staying_counts_only_while_the_rules_allow_it():
    staying = level("S..", "stay = true", policy="o o> .")
    assert drawn_policy(staying).tolist() == [16, 18, 31]
    assert drawn_policy(staying.with_keys({"stay": False})).tolist() == [15, 2, 15]


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("> > .", r"Line 4 \(policy\): .* rows number 1, and the map's 2"),
        ("> > ./> .", r"Line 6 \(policy\): Row 1 of the policy is 2 wide, but the map is 3"),
        ("> > ./> x .", r"Line 6 \(policy\): Unknown mark 'x' at row 1, column 1"),
        ("> # ./> > .", r"Line 5 \(policy\): Unknown mark '#' at row 0, column 1"),
        ("o > ./> > .", r"Line 5 \(policy\): The mark o at row 0, column 0 needs stay"),
    ],
)
def test_a_bad_policy_is_refused_with_its_place(policy, message):
    with pytest.raises(GridsimError, match=message):
        level("S../..G", policy=policy)


def test_only_the_marks_that_changed_are_written():
    typed = parse_level(TYPED)
    assert format_level(typed) == TYPED
    assert format_level(with_arrows(typed, [(1, 1)], 0b0011)) == TYPED.replace("  >  G", "  ^>  G")


def test_a_mark_that_repeats_the_map_goes_with_its_wall():
    assert format_level(edits.paint(parse_level(TYPED), [(0, 2)], FLOOR)) == TYPED.replace(" #\n", " .\n")


def test_a_first_arrow_adds_the_key():
    drawn = with_arrows(level("S.G", agent="gamma = 0.5"), [(0, 1)], 0b1010)
    assert parse_level(format_level(drawn)).policy.tolist() == [[0, 0b1010, 0]]


@given(levels())
def test_it_is_read_as_it_was_written(level):
    assert drawn_policy(parse_level(format_level(level))).tolist() == drawn_policy(level).tolist()
