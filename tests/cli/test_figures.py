import re
from pathlib import Path
from xml.etree import ElementTree

import pytest


def texts(path="a.svg"):
    return ["".join(each.itertext()) for each in ElementTree.parse(path).iterfind(".//{*}text")]


def test_a_plans_board_has_the_values_that_plan_gives(gridsim):
    options = "book-grid --method policy-iteration --in-place --sweeps 7 --eval-sweeps 3 --epsilon 0.1 --slip 0.3"
    values = gridsim(f"plan {options} --json").json["values"]
    assert gridsim(f"render {options} -o a.svg --decimals 4").status == 0
    assert [each for each in texts() if re.fullmatch(r"−?\d\.\d{4}", each)] == [
        f"{value:.4f}".replace("-", "−") for row in values for value in row if value is not None and abs(value) != 1
    ]
    caption = "Policy iteration · after 7 sweeps · 2 improvements · in place · ε = 0.1 · γ = 0.9 · slip 0.3"
    assert caption in " · ".join(texts())


def test_a_strip_of_sweeps_stops_where_the_values_settle(gridsim):
    gridsim("render corridor -o a.svg --method value-iteration --strip 2,1,50,60 --no-caption")
    assert [each for each in texts() if "sweep" in each] == ["After 1 sweep", "After 2 sweeps", "After 6 sweeps"]
    assert not any("γ" in each for each in texts())


def test_a_strip_of_episodes_shows_each_as_it_was(gridsim):
    def values():
        return [each for each in texts() if re.fullmatch(r"−?\d+\.\d{3}", each)]

    singly = []
    for episodes in (2, 9):
        gridsim(f"render morvan -o a.svg --episodes {episodes} --decimals 3")
        singly += values()
    gridsim("render morvan -o a.svg --strip 2,9 --decimals 3")
    assert values() == singly != []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("render cliff --chart steps --episodes 9 --lang zh -o", "悬崖行走"),
        ("render corridor --chart changes -o", "Largest change in each sweep"),
        ("render cliff --show optimal -o", "solved exactly"),
        ("compare corridor --runs 2 --episodes 5 --gamma 0.5,0.9 --grey --plot", "Q-learning"),
    ],
)
def test_each_format_replaces_its_own_kind_alone(gridsim, line, words):
    for name in ("a.svg", "a.svg", "a.PDF"):
        assert gridsim(f"{line} {name}").status == 0
    assert words in " ".join(texts()) and Path("a.PDF").read_bytes().startswith(b"%PDF")
    Path("notes.svg").write_text("mine")
    assert "is not an SVG" in gridsim(f"{line} notes.svg").err and len([*Path().iterdir()]) == 3


def test_a_worksheet(gridsim):
    assert gridsim("worksheet welcome -o a.pdf --seed 3 --lang zh").status == 0
    assert b"/Count 3" in Path("a.pdf").read_bytes()


@pytest.mark.parametrize(
    "line",
    [
        "render cliff -o a.svg --strip 1,x",
        "render cliff -o a.svg --strip 5 --episodes 2",
        "render cliff -o a.svg --strip 1,2 --chart reward",
        "render cliff -o a.svg --sweeps 2 --episodes 2",
        "render cliff -o a.svg --sweeps 2 --alpha 0.3",
        "render cliff -o a.svg --sweeps 2 --show visits",
        "render cliff -o a.svg --sweeps -1",
        "render cliff -o a.svg --sweeps 0 --chart changes",
        "render cliff -o a.gif --sweeps 2",
        "render cliff -o a.svg --decimals 7",
        "worksheet cliff -o a.png",
        "worksheet big-room -o a.pdf",
    ],
)
def test_bad_input(gridsim, line):
    assert gridsim(line).status == 2 and not [*Path().iterdir()]


def test_with_random_starts_the_best_reward_is_the_mean_over_them(gridsim):
    """From the five cells of the corridor it is 4 to 0 steps at −0.1, and then the goal's 1."""
    for option, best in (("--no-random-starts", "0.6"), ("--random-starts", "0.8")):
        gridsim(f"render corridor --step-reward -0.1 {option} --episodes 9 --chart reward -o a.svg")
        assert f"the best policy earns {best}" in texts()
