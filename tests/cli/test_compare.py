import pandas
import pygame
import pytest


def test_every_mix_as_json_csv_and_a_plot(gridsim):
    line = "compare cliff --algorithm q-learning,sarsa --alpha 0.1,0.5 --runs 4 --episodes 30"
    results = gridsim(f"{line} --csv c.csv --plot c.png --json").json["results"]
    mixes = [(result["settings"]["algorithm"], result["settings"]["alpha"]) for result in results]
    assert mixes == [("q-learning", 0.1), ("q-learning", 0.5), ("sarsa", 0.1), ("sarsa", 0.5)]
    table = pandas.read_csv("c.csv").query("algorithm == 'sarsa' and alpha == 0.5")
    assert table.mean_return.tolist() == pytest.approx(results[3]["mean_return"])
    assert table.episode.tolist() == list(range(1, 31)) and len(results[3]["mean_steps"]) == 30
    assert pygame.image.load("c.png").size == (1600, 900)


def test_the_report_names_what_differs(gridsim):
    assert "lambda=0.5" in gridsim("compare corridor --algorithm q-lambda --lambda 0,0.5 --runs 1 --episodes 5").out


@pytest.mark.parametrize("options", ["--alpha 0.1,7", "--algorithm sarsa,ppo", "--runs 0", "--csv no/such.csv"])
def test_bad_input(gridsim, options):
    assert gridsim(f"compare cliff {options}").status == 2
