from pathlib import Path

import pytest


def test_json(gridsim):
    answer = gridsim("plan book-grid --method value-iteration --sweeps 2 --json").json
    assert answer["values"][:2] == [[0, 0, pytest.approx(0.72), 1], [0, None, 0, -1]]
    assert (answer["sweeps"], answer["rounds"], answer["converged"]) == (2, [2], False)
    assert answer["changes"] == pytest.approx([1, 0.72])
    assert (answer["policy"][0][2], answer["policy"][1][1], len(answer["q"][0][0])) == ([0, 1, 0, 0], None, 4)


def test_the_report(gridsim):
    out = gridsim("plan frozen-lake --method policy-iteration --gamma 0.9 --theta 1e-5").out
    assert "Settled after 83 sweeps" in out and "each round: 25, 58" in out


def test_epsilon_is_mixed_into_the_policy(gridsim):
    Path("a.toml").write_text("map = 'S G'\npolicy = '> .'\n[rules]\nstep_reward = -1\n[agent]\ngamma = 1\nepsilon = 1")
    assert gridsim("solve a.toml --policy drawn --json").json["start_value"] == 1
    # It bumps 0.3 / 0.7 times on average.
    for line in ("solve a.toml --policy drawn", "solve a.toml", "plan a.toml --method evaluation", "plan a.toml"):
        assert gridsim(f"{line} --epsilon 0.4 --json").json["values"][0][0] == pytest.approx(4 / 7, abs=1e-5)
    assert gridsim("plan a.toml --epsilon 0.4 --json").json["policy"][0][0] == pytest.approx([0.1, 0.7, 0.1, 0.1])


def test_rules_are_options(gridsim):
    assert gridsim("solve cliff --step-reward -2 --json").json["start_value"] == -26
    assert gridsim("plan cliff --step-reward -2 --stay --json").json["q"][3][0][4] == -28
    assert gridsim("train cliff --step-reward -2 --steps 1 --json").json["optimal_value"] == -26
    results = gridsim("compare corridor --slip 0,0.5 --runs 2 --episodes 3 --csv c.csv --plot c.png --json").json[
        "results"
    ]
    assert [each["settings"]["slip"] for each in results] == [0, 0.5] and results[0]["mean_steps"] != results[1][
        "mean_steps"
    ]
    assert Path("c.csv").read_text("utf-8-sig").startswith("algorithm,slip,runs")
    for name, option in {"a": "", "b": "--stay"}.items():
        gridsim(f"render corridor --steps 50 -o {name}.png {option}")
    assert Path("a.png").read_bytes() != Path("b.png").read_bytes()


def test_a_prediction_run_is_saved_and_carried_on(gridsim):
    options = "--algorithm mc-prediction --alpha-power 0.5 --alpha-decay 0.5 --alpha-min 0.05"
    gridsim(f"train random-walk {options} --steps 33 --save a.run --q-csv v.csv")
    carried, whole = (
        gridsim("train a.run --steps 67 --json").json,
        gridsim(f"train random-walk {options} --steps 100 --json").json,
    )
    assert {**carried, "seconds": 0} == {**whole, "seconds": 0}
    assert (whole["q"], whole["alpha"], whole["epsilon"]) == (None, 0.05, 0) and 0 < whole["error"] < 0.5
    assert Path("v.csv").read_text("utf-8-sig").startswith("row,col,value,visits")


@pytest.mark.parametrize("options", ["-o a.gif", "-o a.png --chart error", "-o a.png --episodes 9 --show q,key,path"])
def test_a_prediction_is_rendered(gridsim, options):
    assert gridsim(f"render random-walk {options}").status == 0 and Path(options.split()[1]).stat().st_size > 2000


@pytest.mark.filterwarnings("error")
def test_the_error_is_null_where_an_exact_value_is_not_finite(gridsim):
    Path("a.toml").write_text("map = 'S G'\npolicy = '< .'\n[agent]\ngamma = 1\nalgorithm = 'td-0'")
    assert gridsim("train a.toml --episodes 2 --json").json["error"] is None
    compared = gridsim("compare a.toml --runs 2 --episodes 2 --measure error --plot a.png --json").json
    assert compared["results"][0]["mean_error"] == [None, None]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("plan cliff --theta 0", "theta is 0.0, but it must be a number above 0"),
        ("plan cliff --theta nan", "theta is nan"),
        ("plan cliff --sweeps -1", "0 or more"),
        ("plan cliff --eval-sweeps 0", "1 or more"),
        ("solve cliff --epsilon 2", "from 0 to 1"),
        ("solve cliff --slip-to back", '"sides" or "others"'),
        ("train cliff --exploration softmax --temperature 0", "above 0"),
        ("train random-walk --until-optimal", "keeps to the level's policy"),
        ("compare random-walk --measure error --steps 10", "give episodes"),
    ],
)
def test_bad_options(gridsim, line, message):
    done = gridsim(line)
    assert done.status == 2 and message in done.err
