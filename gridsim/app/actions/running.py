"""Run, Step and their kin. They act on the race, the planning or the run, whichever is on show."""

from typing import TYPE_CHECKING

from gridsim.app.actions import editing
from gridsim.app.runtime import messages
from gridsim.app.state.app import App
from gridsim.app.state.demonstration import Demonstration
from gridsim.app.state.playback import StepMode
from gridsim.draw.overlays import UPDATE
from gridsim.i18n import _
from gridsim.world.schema import Cell, typed_number

if TYPE_CHECKING:
    from gridsim.diagnosis.context import Hint


def run_or_pause(app: App) -> None:
    if app.view.planning:
        app.view.planning.toggle()
    else:
        _send(app, messages.Toggle())


def step(app: App) -> None:
    playback = app.session.playback
    if app.view.planning:
        app.view.planning.step()
    elif playback.phase == UPDATE or app.comparing:
        _send(app, messages.Step())
    else:
        app.view.show("learned")
        playback.next_phase()


def back(app: App) -> None:
    _send(app, messages.Seek(-1, relative=True))


def seek(app: App, step: int) -> None:
    _send(app, messages.Seek(step))


def run_to(app: App, aim: messages.Aim) -> None:
    _send(app, messages.RunTo(aim))


def reset(app: App) -> None:
    session = app.session
    if app.comparing:
        app.comparing.restart_race()
        return
    app.view.show("learned")
    app.view.dismissed = frozenset()
    app.layers.clear_message()
    if session.runner.busy or session.runner.report.running or session.runner.report.runs[0].span.last_step:
        session.commit(messages.Reset(session.document.level))


def set_speed(app: App, speed: float | None) -> None:
    app.speed_on_show.choose(speed)
    app.runner.send(messages.SetSpeed(speed))


def shift_speed(app: App, notches: int) -> None:
    set_speed(app, app.speed_on_show.shifted(notches))


def toggle_top_speed(app: App) -> None:
    set_speed(app, app.speed_on_show.toggled())


def set_step_mode(app: App, mode: StepMode) -> None:
    playback = app.session.playback
    playback.mode = mode
    if mode == "whole":
        playback.phase = UPDATE
    elif playback.phase == UPDATE and not playback.driving:
        _send(app, messages.Step())


def guess(app: App, typed: str) -> None:
    app.session.playback.guess = typed_number(typed)


def toggle_driving(app: App) -> None:
    _send(app, messages.Pause())
    app.tools.put_down()
    app.session.playback.driving = not app.session.playback.driving


def drive(app: App, action: int) -> None:
    if app.session.playback.phase == UPDATE:
        app.view.show("learned")
        app.session.commit(messages.Drive(app.session.level, action))
    else:
        step(app)


def place_the_agent(app: App, cell: Cell) -> None:
    app.session.commit(messages.Place(app.session.level, app.session.snapshot.state(cell)))


def demonstrate(app: App) -> None:
    _send(app, messages.Pause())
    app.layers.clear_message()
    app.view.demonstration = Demonstration(app.session.snapshot)


def explore(app: App) -> None:
    app.session.commit(messages.Explore(app.session.level))
    app.layers.say(_("It explored at random for a while. Undo takes that back."))


def apply_remedy(app: App, hint: "Hint") -> None:
    """The cure is of the settings in force, of which some may belong to the agent and not to the level."""
    assert hint.cure
    cured, session = hint.cure(), app.session
    own_keys = session.snapshot.agent.own_keys
    for key in own_keys:
        editing.retune(app, key, cured.settings[key])
    kept = {key: session.level.settings[key] for key in (*own_keys, "algorithm")} if own_keys else {}
    editing.change(app, cured.with_settings(**kept))
    app.layers.say(_("Done. Undo takes it back."))


def _send(app: App, message: messages.Message) -> None:
    app.view.show("learned")
    app.runner.send(message)
