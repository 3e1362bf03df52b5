from gridsim.diagnosis.grading import grade_checkpoints
from gridsim.files.gallery import built_in
from gridsim.planning.solution import solve
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline


def test_what_was_learned_on_an_earlier_map_is_not_graded_against_this_one():
    timeline = Timeline(Run(built_in("blocking-maze")))
    timeline.advance(3000)
    solution = solve(timeline.run.world, 0.95)
    kept = [each.steps for each in timeline.checkpoints]
    graded = [each.steps for each in grade_checkpoints(timeline, solution, solution)]
    assert min(kept) < 1000 and graded == [steps for steps in kept if steps >= 1000] != []
