"""The command line that repeats what the window shows."""

from msgspec.structs import asdict

from gridsim.app.actions.selecting import copy_text
from gridsim.app.state.app import App
from gridsim.app.state.planning import PlanState
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.shell import as_option, as_options, command_line
from gridsim.world.schema import Planning
from gridsim.world.settings import OF_THE_RUN, Settings


def copy_command(app: App) -> None:
    document, steps = app.session.document, app.session.snapshot.progress.steps
    original, level = document.original, app.session.level
    if app.planning:  # a plan's rules go as options
        original = original.replace(rules=level.rules)
    if document.origin is None or not (original.same_world(level) and original.same_policy(level)):
        raise GridsimError(_("Save the level first, so that the command has a file to name."))

    def command(verb: str, settings: Settings, *more: object) -> str:
        options = as_options(settings, document.original.settings)
        return command_line("gridsim", verb, document.origin, *options, *more)

    if app.planning:
        copy_text(app, _plan_command(app, app.planning))
    elif app.comparing:
        experiment = app.comparing.experiment
        length = ("--steps", experiment.plan.steps) if experiment.by_step else ("--episodes", experiment.plan.episodes)
        measure = ("--measure", "error") * (experiment.plan.measure == "error")
        lines = [
            command("compare", settings, "--runs", experiment.plan.runs, *length, *measure)
            for settings in experiment.agents
        ]
        copy_text(
            app,
            "\n".join(lines)
            .replace("--random-starts", "--random-starts=true")
            .replace("--no-random-starts", "--random-starts=false"),
        )
    elif document.path and document.path.suffix.lower() == ".run" and not app.session.student:
        if app.session.unsaved or app.session.in_the_past or app.session.run_was_replaced:
            raise GridsimError(
                _("This run was changed on the way. Save the run at its end, and the command will name that file.")
            )
        copy_text(app, command("train", app.session.level.settings, "--steps", 0))
    elif any(
        mark.kind != "map" or mark.steps not in app.session.level.change_steps for mark in app.session.snapshot.marks
    ):
        raise GridsimError(
            _("This run was changed on the way. Save the run at its end, and the command will name that file.")
        )
    elif own := app.session.student:
        chosen = (as_option(key, value) for key, value in own.file.chosen.items())
        settings = document.original.with_settings(
            **{each.name: app.session.level.settings[each.name] for each in OF_THE_RUN}
        ).settings
        copy_text(app, command("train", settings, "--agent", own.file, *chosen, "--steps", steps))
    else:
        copy_text(app, command("train", app.session.level.settings, "--steps", steps))


def _plan_command(app: App, plan: PlanState) -> str:
    frame, original, level = plan.frame, app.session.document.original, app.session.level
    if not (frame and plan.is_up_to_date):
        raise GridsimError(_("The true values are still being worked out. Try again in a moment."))
    if frame.plan.stage:
        raise GridsimError(_("The command plans on a level's first map, and this is a later one. Reset the run first."))
    if frame.position.cells is not None:
        raise GridsimError(_("The command makes whole sweeps. Finish this one first."))
    usual, how = asdict(Planning()), asdict(plan.how)
    keys = {key: level.keys[key] for key in ("gamma", *asdict(level.rules)) if level.keys[key] != original.keys[key]}
    if frame.exact:
        verb, keys = "solve", keys | {"policy": "drawn"} | ({"epsilon": plan.how.epsilon} if plan.how.epsilon else {})
    else:
        how |= {} if plan.is_at_the_end else {"sweeps": frame.now.sweeps}
        verb, keys = "plan", keys | {key: value for key, value in how.items() if value != usual[key]}
    return command_line("gridsim", verb, app.session.document.origin, *(as_option(*each) for each in keys.items()))
