"""Tasks that are answered by picking one of a few."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

import numpy as np

from gridsim.explain import numbers
from gridsim.explain.settings import names_of
from gridsim.i18n import N_, _
from gridsim.lessons.setup import Setup, Workspace
from gridsim.lessons.task import Attempt, Feedback, Task, require_a_cell
from gridsim.runs.experiment import Experiment
from gridsim.world.tables import near_best_sets
from gridsim.world.transitions import ACTION_NAMES, ARROWS, BUMPS, ENDS, REACHES_GOAL, RESTARTS, Floats

_AVERAGES = {
    "reward": N_("a reward of {value} an episode"),
    "steps": N_("{value} steps an episode"),
    "total": N_("a total of {value}, on average"),
    "estimate": N_("an estimate of {value}, on average"),
    "error": N_("an error of {value}, on average"),
}


class PickTheMove(Task, frozen=True):
    """The best from the scene's cell."""

    answered_by = "choice"
    takes_arrow_keys = True
    reveals = "arrows"
    by: Annotated[Literal["truth", "board"], N_('"truth" or "board"')] = "truth"
    """By the true values, or by those that have been learned or planned so far."""

    def validate(self, setup: Setup, controls: Sequence[str]) -> None:
        require_a_cell(setup)

    def choices(self, setup: Setup) -> list[str]:
        return [*ARROWS[: setup.level.rules.actions]]

    def check(self, setup: Setup, attempt: Attempt) -> Feedback:
        if attempt.answer is None:
            return Feedback(False)
        action, q, world = int(attempt.answer), self._q(setup), setup.world
        facts = {"way": _(ACTION_NAMES[action]), "value": numbers.plain(q[action], 3)}
        if near_best_sets(q[None])[0] >> action & 1:
            return Feedback(True, _("Going {way} is worth {value}, and no move is worth more.").format_map(facts))
        events, rewards = world.events[setup.state, action], world.reward[setup.state]
        if events & BUMPS:
            words = _("Going {way} bumps, and gets nowhere. It is worth {value}, and another move is worth more.")
        elif events & RESTARTS or events & (ENDS | REACHES_GOAL) == ENDS:
            words = _("Going {way} is a fall. It is worth {value}, and another move is worth more.")
        elif rewards[action] > rewards[q.argmax()]:
            words = _("Going {way} pays more at once, but only {value} in all. Another move earns more in the end.")
        else:
            words = _("Going {way} is worth {value}. Another move is worth more.")
        return Feedback(False, words.format_map(facts))

    def solve(self, setup: Setup, attempt: Attempt) -> Attempt:
        return attempt._replace(answer=int(self._q(setup).argmax()))

    def _q(self, setup: Setup) -> Floats:
        if self.by == "truth":
            q = setup.solve(setup.level).q
        elif setup.workspace == "plan":
            q = (frame := setup.frame()).plan.q_values(frame.V)
        else:
            q = setup.opening.q
        return np.array(q[setup.state])


class PickTheWinner(Task, frozen=True):
    """Of the scene's agents, the one whose curve is best on average."""

    answered_by = "choice"
    workspaces: ClassVar[tuple[Workspace, ...]] = ("compare",)
    by_chance = True

    def choices(self, setup: Setup) -> list[str]:
        return names_of(setup.compared)

    def check(self, setup: Setup, attempt: Attempt) -> Feedback:
        if attempt.answer is None:
            return Feedback(False)
        (means, winner), chosen = self._results(setup, attempt.experiment), int(attempt.answer)
        words = (
            _("{name} does best, with {average}.")
            if chosen == winner
            else _("{name} has {average}. Another does better.")
        )
        average = _(_AVERAGES[setup.comparison.measure]).format(value=numbers.plain(means[chosen], 3))
        return Feedback(chosen == winner, words.format(name=f"“{self.choices(setup)[chosen]}”", average=average))

    def solve(self, setup: Setup, attempt: Attempt) -> Attempt:
        experiment = attempt.experiment or _experiment_of(setup)
        return attempt._replace(answer=self._results(setup, experiment)[1], experiment=experiment)

    def _results(self, setup: Setup, experiment: Experiment | None) -> tuple[list[float], int]:
        experiment = experiment or _experiment_of(setup)
        experiment.wait()
        if experiment.problem:
            raise experiment.problem
        measure = experiment.plan.measure
        means = [float(experiment.curve(agent, measure)[0].mean()) for agent in range(len(experiment.agents))]
        return means, int(np.argmin(means) if measure in ("steps", "error") else np.argmax(means))


def _experiment_of(setup: Setup) -> Experiment:
    return Experiment(setup.level, [each.settings for each in setup.compared], setup.comparison)
