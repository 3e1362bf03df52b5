"""Tasks that are answered with a number. Each knows the numbers that the usual mistakes would give."""

import math
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from gridsim.agents.transition import NO_ACTION
from gridsim.explain import numbers
from gridsim.explain.backups import backup_of
from gridsim.i18n import _
from gridsim.lessons.setup import Setup, Workspace
from gridsim.lessons.task import Attempt, Feedback, Task, require_a_cell
from gridsim.world.schema import BadKey, Switch
from gridsim.world.transitions import ACTION_NAMES


class Answers(NamedTuple):
    right: float
    mistakes: Sequence[tuple[float, str]]
    """Each with what to say to one who gives it. Of two that give the same number, the first is said."""


class Sum(Task, frozen=True):
    answered_by = "number"

    def answers(self, setup: Setup) -> Answers:
        raise NotImplementedError

    def is_near(self, guess: float, number: float) -> bool:
        """As near as working from the board's two decimals gets."""
        return math.isclose(guess, number, rel_tol=0.03 if abs(number) < 0.1 else 0.01, abs_tol=1e-9) or (
            abs(number) >= 0.1 and abs(guess - number) < 0.0076
        )

    def check(self, setup: Setup, attempt: Attempt) -> Feedback:
        if (guess := attempt.answer) is None:
            return Feedback(False, _("Type a number first."))
        right, mistakes = self.answers(setup)
        near = [each for each in [(right, ""), *mistakes] if self.is_near(guess, each[0])]
        if not near:
            return Feedback(False, _("That is too high.") if guess > right else _("That is too low."))
        _number, mistake = min(near, key=lambda each: round(abs(guess - each[0]), 9))
        return Feedback(not mistake, mistake or _("It is {value}.").format(value=numbers.plain(right, 3)))

    def solve(self, setup: Setup, attempt: Attempt) -> Attempt:
        return attempt._replace(answer=self.answers(setup).right)


class WorkOutTheUpdate(Sum, frozen=True):
    """Of the last step before the scene opens."""

    workspaces: ClassVar[tuple[Workspace, ...]] = ("learn",)
    retakes_the_last_step = True
    numbers: Switch = True
    """They are filled in. If not, they have to be read off the board."""

    @property
    def gives_the_numbers(self) -> bool:
        return self.numbers

    def validate(self, setup: Setup, controls: Sequence[str]) -> None:
        if not (setup.moves or setup.steps or setup.episodes):
            raise BadKey("moves", _("This task asks about the last step, so it needs moves, steps or episodes."))
        if setup.level.settings.algorithm == "dqn":
            raise BadKey("task", _("DQN's update cannot be worked out by hand."))

    def answers(self, setup: Setup) -> Answers:
        timeline = setup.timeline()
        record = timeline.run.last_step
        if not record or record.update.action == NO_ACTION:
            raise BadKey("task", _("The scene's last step makes no update."))
        timeline.seek(timeline.last_step - 1)
        update, step = record.update, record.transition
        old, alpha, r, gamma, future = update.old, update.alpha, update.reward, update.discount, update.future
        best = float(timeline.run.q[step.next_state].max()) if step.next_action != NO_ACTION else future

        def towards(target: float) -> float:
            return old + alpha * (target - old)

        return Answers(
            update.new,
            [
                (old, _("That is the old estimate. It moves, because the target is different.")),
                (update.target, _("That is the target. The estimate moves only α of the way there.")),
                (towards(r + future), _("That leaves out γ. What comes later counts a little less.")),
                (towards(r), _("That counts the reward alone. Add γ times the value of where it now stands.")),
                (alpha * update.error, _("That is the change. Add it to the old estimate.")),
                (towards(gamma * future), _("That leaves out the reward for this move.")),
                (
                    old + alpha * update.target,
                    _("The old estimate is taken from the target first, inside the brackets."),
                ),
                (update.error, _("That is the error. The estimate moves by α times that.")),
                (
                    towards(r + gamma * best),
                    _("That uses the best next move. This agent uses the one that it will make."),
                ),
            ],
        )


class WorkOutTheBackup(Sum, frozen=True):
    """Of the scene's cell, in the next sweep."""

    workspaces: ClassVar[tuple[Workspace, ...]] = ("plan",)
    reveals = "next-sweep"

    def validate(self, setup: Setup, controls: Sequence[str]) -> None:
        require_a_cell(setup)
        if setup.sweeps == "all":
            raise BadKey("sweeps", _("This task asks about the next sweep, so sweeps must be a number."))

    def answers(self, setup: Setup) -> Answers:
        frame = setup.frame(further=1)
        backup = backup_of(frame, setup.state)
        if not backup or frame.is_improvement or frame.position.iterate == setup.sweeps:
            raise BadKey("sweeps", _("No sweep comes next at that point."))

        def backed_up(gamma: float = backup.gamma, *, pays: bool = True, slips: bool = True) -> float:
            values = [
                sum(
                    (each.chance if slips else each.direction == choice.action)
                    * (pays * each.reward + gamma * each.future)
                    for each in choice.outcomes
                )
                for choice in backup.choices
            ]
            weighted = sum(value * choice.chance for value, choice in zip(values, backup.choices, strict=True))
            return max(values) if backup.takes_the_best else weighted

        q = [choice.q for choice in backup.choices]
        other_rule = (
            (sum(q) / len(q), _("That is the average over the moves. Value iteration takes the best."))
            if backup.takes_the_best
            else (max(q), _("That is the best move's value. Evaluation averages over the policy's moves."))
        )
        one_move = _("That is the value of going {way} alone.")
        return Answers(
            backup.value,
            [
                (frame.before.V.item(setup.state), _("That is its value now, before the sweep.")),
                (backed_up(1), _("That leaves out γ. What comes later counts a little less.")),
                (backed_up(slips=False), _("That is as if it never slipped. Weigh each outcome by its chance.")),
                (backed_up(1, slips=False), _("That leaves out both γ and the chance of a slip.")),
                (backed_up(pays=False), _("That leaves out the rewards. Each outcome has its own, a slip too.")),
                other_rule,
                *((each.q, one_move.format(way=_(ACTION_NAMES[each.action]))) for each in backup.choices),
            ],
        )


class TrueValue(Sum, frozen=True):
    """Of the scene's cell: the optimal one, or the policy's where that is what the scene learns."""

    reveals = "true-values"

    def validate(self, setup: Setup, controls: Sequence[str]) -> None:
        require_a_cell(setup)
        if setup.workspace == "plan" and setup.how.epsilon and setup.how.method != "evaluation":
            raise BadKey("plan.epsilon", _('With this task, a plan can have ε only if its method is "evaluation".'))

    def answers(self, setup: Setup) -> Answers:
        level, gamma = setup.level, setup.level.settings.gamma
        if setup.workspace == "plan":
            policy, epsilon = "drawn" if setup.how.method == "evaluation" else "optimal", setup.how.epsilon
        else:
            policy, epsilon = setup.opening.agent.learns, 0.0
        value = setup.solve(level, policy, epsilon).values.item(setup.state)
        undiscounted = setup.solve(level.with_settings(gamma=1), policy, epsilon).values.item(setup.state)
        best = setup.solve(level).values.item(setup.state)
        if not math.isfinite(value):
            raise BadKey("cell", _("{cell} has no finite value.").format(cell=setup.cell))
        mistakes = [
            (undiscounted, _("That leaves out γ. What comes later counts a little less.")),
            (best, _("That is what the best moves would earn. This agent keeps to its policy.")),
            (value * gamma, _("That has one γ too many. The nth move's reward has only n − 1 of them.")),
            (value / (gamma or 1), _("That has one γ too few. Count the moves again.")),
        ]
        return Answers(value, mistakes)


class CountTheStates(Sum, frozen=True):
    """The rows of the table."""

    def is_near(self, guess: float, number: float) -> bool:
        return guess == number

    def answers(self, setup: Setup) -> Answers:
        space = setup.level.space
        doubles = _("Each thing is either collected or not, so each one doubles the count.")
        mistakes = [
            (space.cells, _("Those are the cells. A state is also what the agent has collected.")),
            (space.sets, _("Those are the sets of things collected. Each goes with every cell.")),
            (space.size * setup.level.rules.actions, _("Those are the Q-values. A state has one for each move.")),
            *((space.cells * times, doubles) for times in (space.items, space.items + 1, 2 * space.items) if times),
            (space.cells + space.items, doubles),
        ]
        return Answers(space.size, mistakes)
