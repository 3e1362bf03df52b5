from pathlib import Path

import pandas
import pytest
from PIL import Image, ImageSequence


def test_convert_says_what_it_found_and_never_replaces_its_source(gridsim):
    Path("a.toml").write_text("%%%%\n%P.%\n%%%%")
    assert "Pacman layout, 3×4" in gridsim("convert a.toml b.toml").out
    assert gridsim("solve b.toml --json").json == gridsim("solve a.toml --json").json
    assert gridsim("convert a.toml ./a.toml").status == 2 and "%P.%" in Path("a.toml").read_text()


def test_tables_open_in_pandas_and_match_the_json(gridsim):
    result = gridsim("train aima-4x3 --episodes 20 --q-csv q.csv --episodes-csv e.csv --json").json
    q, episodes = (
        pandas.read_csv("q.csv", index_col=["row", "col"]),
        pandas.read_csv("e.csv"),
    )
    assert len(q) == 11 and q.loc[(2, 0), ["up", "right", "down", "left"]].tolist() == pytest.approx(
        result["q"][2][0], rel=1e-12
    )
    assert (len(episodes), episodes.steps.sum(), q.visits.sum()) == (20, result["steps"], result["steps"])


def test_episodes_past_the_first_million_are_in_bins_that_add_up(gridsim):
    result = gridsim("train corridor --episodes 1005001 --episodes-csv e.csv --json").json
    table = pandas.read_csv("e.csv")
    assert table.episodes_averaged.sum() == table.episode.iloc[-1] == 1_005_001
    assert (table.steps * table.episodes_averaged).sum() == pytest.approx(result["steps"], abs=20)


@pytest.mark.parametrize(
    "options",
    ["", "--episodes 50 --show values,path,key", "--show q,arrows,optimal", "--chart reward", "--chart right"],
)
def test_a_png_at_the_size_asked_for(gridsim, options):
    assert gridsim(f"render cliff -o a.png --size 1234x567 {options}").status == 0
    with Image.open("a.png") as image:
        assert image.size == (1234, 567) and len(image.getcolors(10**6)) > 50


def test_a_gif_of_a_saved_run_is_small_and_short(gridsim):
    gridsim("train labyrinth --until-optimal --save a.run")
    assert gridsim("render a.run -o a.gif").status == 0
    with Image.open("a.gif") as image:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(image)]
    assert len(durations) > 60 and sum(durations) < 10_000 and Path("a.gif").stat().st_size < 5e6


@pytest.mark.parametrize(
    "options", ["-o a.jpg", "-o a.png --size 5x5", "-o a.png --show q,values", "-o no/a.png", "-o a.gif --steps 0"]
)
def test_bad_input(gridsim, options):
    assert gridsim(f"render cliff {options}").status == 2
