import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from gridsim.explain.backups import backup_equation, backup_of, outcome_sum, outcome_words
from gridsim.files.gallery import built_in
from gridsim.planning.frames import Position, exact_frame, frame_at
from gridsim.planning.methods import METHODS
from gridsim.planning.plan import Plan
from gridsim.world.schema import Planning
from gridsim.world.transitions import build_world
from tests.worlds import levels


def text(parts):
    return "".join(part if isinstance(part, str) else part.text for part in parts)


def finished(level, **how):
    plan = Plan(level, Planning(**how), rewindable=True)
    plan.finish()
    return plan


def test_the_book_grid_after_four_sweeps():
    frame = frame_at(finished(built_in("book-grid")), Position(4))
    backup = backup_of(frame, 6)
    up = backup.choices[backup.likeliest]
    lines, total = outcome_sum(backup, up)
    assert text(backup_equation(frame, frame.plan.how)) == "V₄(s) = max Σ p(s′|s,a) [r + γ V₃(s′)]"
    assert [outcome_words(up, each) for each in up.outcomes] == ["goes up", "slips right", "bumps"]
    assert [*map(text, [*lines, total])] == [
        "0.8 × (0 + 0.9 × 0.785)",
        "0.1 × (0 + 0.9 × (−1))",
        "0.1 × (0 + 0.9 × 0.428)",
        "≈ 0.514",
    ]
    exit_ = backup_of(frame, 3)
    assert text(outcome_sum(exit_, exit_.choices[0])[1]) == "= 1"


def test_a_cell_at_a_time_shows_only_the_backups_made_so_far():
    frame = frame_at(finished(built_in("corners-4x4"), method="evaluation", in_place=True), Position(1, 3))
    assert (frame.V[:5].tolist(), frame.latest_state) == ([0, -1, -1.25, -1.3125, 0], 3)


def test_an_improvement_names_the_states_that_it_turned():
    frame = frame_at(finished(built_in("corners-4x4"), method="policy-iteration", eval_sweeps=1), Position(2))
    assert frame.is_improvement and frame.turned.tolist() == [1, 4, 11, 14]


@given(levels(3), st.sampled_from([*METHODS]), st.booleans(), st.sampled_from([0.0, 0.2]), st.integers(0, 5))
def test_every_number_on_the_board_is_the_sum_of_its_backup(level, method, in_place, epsilon, iterate):
    assume(len(build_world(level).starts))
    plan = finished(level, method=method, in_place=in_place, epsilon=epsilon, sweeps=5, eval_sweeps=2)
    frame = frame_at(plan, Position(min(iterate, len(plan.entries) - 1))) if iterate else exact_frame(plan)
    for state in plan.mdp.states.tolist():
        backup = backup_of(frame, state)
        for choice in backup.choices:
            total = sum(each.chance * (each.reward + backup.gamma * each.future) for each in choice.outcomes)
            assert choice.q == pytest.approx(total, abs=1e-9)
        mean = sum(choice.chance * choice.q for choice in backup.choices)
        assert frame.is_improvement or backup.value == pytest.approx(mean, abs=1e-9)
