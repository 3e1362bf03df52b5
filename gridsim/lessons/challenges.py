"""Tasks that are met by doing something: driving, sliding, drawing or tuning."""

import contextlib
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from msgspec import Meta, field

from gridsim.explain import numbers
from gridsim.explain.hints import hint_words
from gridsim.explain.narration import narrate
from gridsim.files.map_text import parse_map
from gridsim.i18n import N_, _, ngettext
from gridsim.lessons.controls import BRUSHES, parse_moves
from gridsim.lessons.setup import MOST_STEPS, Setup, Workspace, drive
from gridsim.lessons.task import Attempt, Feedback, Task, require_a_cell
from gridsim.planning.paths import lowest_action
from gridsim.runs.run import Halt, Run
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Timeline
from gridsim.world.edits import with_map
from gridsim.world.level import Level
from gridsim.world.schema import BadKey, Limit, blamed_on, canonical_key
from gridsim.world.settings import PARAMETERS, RULES
from gridsim.world.transitions import ACTION_NAMES, REACHES_GOAL

TRIALS, TRIALS_TO_PASS = 10, 8


class Challenge(Task, frozen=True):
    solution: Annotated[dict[str, Any], N_("a table")] = field(default_factory=dict)
    """One way to do it: `[agent]` and `[rules]` keys, a `map`, and `moves`. It is never compared with."""

    def validate(self, setup: Setup, controls: Sequence[str]) -> None:
        if not self.solution and self.answered_by != "run":
            raise BadKey("task.solution", _("This task needs a solution, for “Show me”."))
        try:
            self._solved_level(setup)
            self._moves(setup)
        except BadKey as error:
            raise BadKey(f"task.solution.{error.key}", str(error)) from None
        for key in map(canonical_key, self.solution):
            if not set(controls).intersection({"map": BRUSHES, "moves": ["drive"]}.get(key, [key])):
                raise BadKey(f"task.solution.{key}", _("The scene's controls give no way to do that."))

    def solve(self, setup: Setup, attempt: Attempt) -> Attempt:
        return attempt._replace(level=self._solved_level(setup))

    def _solved_level(self, setup: Setup) -> Level:
        keys = {canonical_key(key): value for key, value in self.solution.items()}
        level = setup.level.with_keys({key: keys[key] for key in keys if key not in ("map", "moves")})
        if "map" not in keys:
            return level
        with blamed_on("map"):
            return with_map(level, parse_map(str(keys["map"]), level.legend))

    def _moves(self, setup: Setup) -> tuple[int, ...]:
        return parse_moves(
            next((moves for key, moves in self.solution.items() if key.lower() == "moves"), ""), setup.level
        )


class ReachTheGoal(Challenge, frozen=True):
    """By driving, or by letting it run."""

    answered_by = "run"
    workspaces: ClassVar[tuple[Workspace, ...]] = ("learn",)
    times: Annotated[int, Meta(ge=1, le=10_000), N_("a whole number from 1 to 10000")] = 1
    """Since the scene opened."""

    def validate(self, setup: Setup, controls: Sequence[str]) -> None:
        super().validate(setup, controls)
        if "reset" in controls and _goals_reached(setup.opening):
            raise BadKey("controls", _("Goals count from where this scene opens, so it cannot offer reset."))

    def check(self, setup: Setup, attempt: Attempt) -> Feedback:
        count = _goals_reached(attempt.timeline.run) - _goals_reached(setup.opening) if attempt.timeline else 0
        so_far = _("Goals reached: {count} of {times}").format(count=count, times=self.times)
        return Feedback(count >= self.times, so_far if 0 < count < self.times else "")

    def solve(self, setup: Setup, attempt: Attempt) -> Attempt:
        timeline = setup.timeline()
        wanted, last_step = _goals_reached(timeline.run) + self.times, timeline.run.steps + MOST_STEPS
        drive(timeline, self._moves(setup))
        while _goals_reached(timeline.run) < wanted and timeline.run.steps < last_step:
            timeline.advance(last_step - timeline.run.steps, until=REACHES_GOAL)
        return Attempt(setup.level, timeline=timeline)


class TurnTheArrow(Challenge, frozen=True):
    """Change the world until the scene's cell has another best move."""

    answered_by = "change"
    to: Annotated[
        Literal["up", "right", "down", "left", "stay"] | None, N_('"up", "right", "down", "left" or "stay"')
    ] = None

    def validate(self, setup: Setup, controls: Sequence[str]) -> None:
        require_a_cell(setup)
        super().validate(setup, controls)

    def check(self, setup: Setup, attempt: Attempt) -> Feedback:
        if attempt.level.space != setup.level.space:
            return Feedback(False, _("Keep the coins and keys as they were."))
        first, now = (int(setup.solve(level).best[setup.state]) for level in (setup.level, attempt.level))
        way = _(ACTION_NAMES[lowest_action(now)])
        if not now & first and (self.to is None or now == 1 << ACTION_NAMES.index(self.to)):
            return Feedback(True, _("Its best move is now to go {way}.").format(way=way))
        if now.bit_count() > 1:
            words = _("Several moves tie there now, so none is best.")
        elif now & first:
            words = _("Its best move is still to go {way}.")
        else:
            words = _("It now points {way}, which is not the way asked for.")
        return Feedback(False, " ".join([words.format(way=way), *self._wrong_ways(setup, attempt.level)]))

    def _wrong_ways(self, setup: Setup, level: Level) -> list[str]:
        first, solved, now = setup.level.keys, self._solved_level(setup).keys, level.keys
        return [
            _("Try {setting} the other way.").format(setting=each.symbol if key in PARAMETERS else _(each.title))
            for key, each in (PARAMETERS | RULES).items()
            if all(isinstance(keys[key], float) for keys in (first, solved, now))
            and (solved[key] - first[key]) * (now[key] - first[key]) < 0
        ]


class ChangeTheRoute(Challenge, frozen=True):
    """Change the world until its best plan is like this, and goes by the scene's cell if there is one."""

    answered_by = "change"
    ends: Annotated[Literal["goal", "pit"], N_('"goal" or "pit"')] = "goal"
    at_least: Limit = None
    """Steps."""

    def check(self, setup: Setup, attempt: Attempt) -> Feedback:
        from gridsim.diagnosis.context import WorldFacts

        facts = WorldFacts(solution := setup.solve(attempt.level))
        path, steps = solution.path, ngettext("{n} step", "{n} steps", len(solution.path.landings))
        if not facts.goal_moves.any():
            return Feedback(False, _("Now no goal can be reached at all. Leave it a way there."))
        if facts.best_plan_ends_in_a_pit:
            return Feedback(self.ends == "pit", _("The best plan ends in a pit, after {steps}.").format(steps=steps))
        if path.outcome != "goal":
            return Feedback(False, _("The best plan is now never to arrive."))
        words = _("The best plan reaches a goal in {steps}.").format(steps=steps)
        if self.ends == "pit":
            worth = _("That is worth {value}, and no pit is worth more.")
            return Feedback(False, f"{words} {worth.format(value=numbers.plain(solution.start_value, 3))}")
        if setup.cell and setup.cell not in map(solution.world.space.decode, path.states):
            missed = _("It does not go by the marked cell.")
            return Feedback(False, f"{words} {missed}")
        if len(path.landings) < (self.at_least or 0):
            longer = _("Make that {count} or more.").format(count=self.at_least)
            return Feedback(False, f"{words} {longer}")
        return Feedback(True, words)


class LearnInTime(Challenge, frozen=True):
    """Find settings with which most seeds have the best route after so many steps."""

    answered_by = "trial"
    workspaces: ClassVar[tuple[Workspace, ...]] = ("learn",)
    by_chance = True
    steps: Annotated[int, Meta(ge=1, le=100_000), N_("a whole number from 1 to 100000")] = 1000

    def check(self, setup: Setup, attempt: Attempt) -> Feedback:
        from gridsim.diagnosis.context import WorldFacts
        from gridsim.diagnosis.verdict import is_worth_praise, judge
        from gridsim.planning.solution import solve_for

        level, learned, examples = attempt.level, 0, dict[bool, Timeline]()
        solution = solve_for("optimal", level, level.stage_at(self.steps))
        for trial in range(TRIALS):
            timeline = Timeline(Run(Setup(level).reseeded(trial).level))
            with contextlib.suppress(Halt):  # weights that blow up fail the trial
                timeline.advance(self.steps)
            learned += (optimal := is_worth_praise(solution, timeline.run.agent.policy()))
            examples.setdefault(optimal, timeline)
        words = _("{count} of {trials} agents learned the best route.").format(count=learned, trials=TRIALS)
        if learned >= TRIALS_TO_PASS:
            return Feedback(True, words, examples[True])
        verdict = judge(examples[False].run.snapshot(), WorldFacts(solution))
        cause = hint_words(verdict.hints[0])[0] if verdict.hints else narrate(verdict)
        needed = _("It takes {count}. The board shows one that did not:").format(count=TRIALS_TO_PASS)
        return Feedback(False, f"{words} {needed} {cause}", examples[False])


def _goals_reached(run: Run | Snapshot) -> int:
    return int(run.endings[np.unique(run.world.next_state[run.world.events & REACHES_GOAL > 0])].sum())
