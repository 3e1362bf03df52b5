from pathlib import Path

from tests.student.agents import ON_NUMPY, RIGHT, SCRIPT, write_agent


def test_a_bug_is_found_and_saving_the_fix_reloads_it(app):
    write_agent(RIGHT, "self.gamma * ", "")
    app.click("algorithm", "menu:load-agent", "file:agent.py", "answer:ok")
    assert (app.session.settings.alpha, app.session.document.unsaved) == (0.25, False)
    app.press("t", "space")
    app.until(lambda: not app.session.report.running)
    assert "γ is left out" in app.text
    write_agent(RIGHT)
    app.until(lambda: app.snapshot.progress.steps == 0)
    app.press("space")
    app.until(lambda: "Your class is right" in app.text and app.session.verdict)
    app.click("algorithm", "menu:q-learning")
    assert (app.session.student, app.level.settings.alpha) == (None, 0.5)


def test_a_slider_builds_it_anew_and_a_drawing_does_not(open_app):
    app = open_app(agent=write_agent(RIGHT))
    app.press("right", "right")
    app.click((0, 6))
    assert app.snapshot.progress.steps == 2
    app.click("settings")
    app.type("0.75", into="alpha-entry")
    assert (app.snapshot.progress.steps, app.session.student.built.rates["alpha"]) == (0, 0.75)


def test_the_window_outlives_their_exception(open_app):
    app = open_app(agent=write_agent(RIGHT, "row = self.row(observation)", "exit()"))
    app.press("right", "space", "r", "e")
    app.until(lambda: not app.session.report.running)
    assert "agent.py, line 13" in app.text


def test_praise_does_not_hide_a_hint_and_run_stays_where_it_was(app):
    before = app.where("run")
    write_agent(RIGHT, "import random", "import random\nimport not_here")
    app.click("algorithm", "menu:load-agent", "file:agent.py", "answer:ok")
    assert "Your class is right" in app.text and "It imports not_here" in app.text
    assert app.where("run") == before


def test_a_file_that_fails_to_load_is_not_said_to_lack_arguments(open_app):
    app = open_app(agent=write_agent(RIGHT, "import random", "import randon"))
    assert "Did you mean random?" in app.text and "No argument" not in app.text


def test_a_dropped_python_file_is_not_run(app):
    Path("trap.py").write_text("open('ran', 'w')")
    app.drop("trap.py")
    assert "is Python, not a level" in app.text and not Path("ran").exists()


def test_the_starter_loads_and_is_told_what_is_missing(app):
    app.click("algorithm", "menu:new-agent", "answer:ok")
    app.press("t", "space")
    app.until(lambda: "not updated at all" in app.text)
    assert Path("my_agent.py").exists()


TUNED = (
    "name = 'Mine'\nmap = 'S..G'\n[agent]\nalgorithm = 'sarsa'\nalpha = 0.3\ngamma = 0.97\nepsilon = 0.05\nseed = 7\n"
)


def test_its_rates_are_never_saved_into_the_level(open_app):
    Path("mine.toml").write_text(TUNED)
    app = open_app("mine.toml", agent=write_agent(RIGHT))
    app.click("settings")
    app.type("0.75", into="alpha-entry")
    app.click((0, 1), "menu", "menu:save")
    assert Path("mine.toml").read_text() == TUNED.replace("S..G", "S#.G")
    assert (app.session.settings.alpha, app.session.solution.gamma) == (0.75, 0.8)


def test_a_level_that_was_not_opened_after_all_leaves_no_settings_behind(open_app):
    Path("mine.toml").write_text(TUNED)
    app = open_app("mine.toml", agent=write_agent(RIGHT))
    app.click((0, 1), "levels", "level:cliff", "answer:cancel", "algorithm", "menu:q-learning")
    assert (app.session.settings.gamma, app.session.settings.seed) == (0.97, 7)


def test_a_file_with_several_classes_offers_the_choice(open_app):
    app = open_app(agent=write_agent(ON_NUMPY.replace("Agent", "Broken").replace("+=", "=") + RIGHT))
    assert "Your class is right" in app.text
    app.click("algorithm", "menu:own:Broken")
    assert "It has = where it needs +=" in app.text and app.session.settings.alpha == 0.4


def test_a_script_opens_its_own_world_and_is_driven_by_step_and_run(open_app):
    app = open_app(None, agent=write_agent(SCRIPT))
    app.press("right", "right", "right")
    assert (app.level.name, app.snapshot.progress.steps) == ("Frozen Lake", 3)
    app.press("t", "space")
    app.until(lambda: "come to an end" in app.text)
    assert app.snapshot.progress.episodes == 1000
    app.click("levels", "level:corridor")
    app.click("reload")
    assert app.level.shape == (1, 6)
