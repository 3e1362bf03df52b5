import re
from fractions import Fraction

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gridsim.agents import ALGORITHMS
from gridsim.agents.transition import NO_ACTION
from gridsim.explain.equations import explain
from gridsim.explain.steps import guess_words, question, working
from gridsim.files.gallery import LEVEL_IDS, built_in
from gridsim.runs.run import Run

runs = st.builds(
    lambda level, algorithm, decay: Run(built_in(level).with_settings(algorithm=algorithm.name, alpha_decay=decay)),
    st.sampled_from(LEVEL_IDS),
    st.sampled_from(ALGORITHMS),
    st.sampled_from([1, 0.99]),
)


def joined(parts):
    return "".join(part if isinstance(part, str) else part.text for part in parts)


def by_hand(text):
    """Exactly, as a student with a pencil would."""
    text = text.translate(str.maketrans("−×[]", "-*()", ","))
    return eval(re.sub(r"\d[\d.]*(e-?\d+)?", r"Fraction('\g<0>')", text), {"Fraction": Fraction})


@settings(max_examples=100)
@given(runs, st.integers(0, 3000))
def test_a_printed_line_holds_for_its_printed_numbers_or_says_roughly(run, steps):
    run.advance(steps)
    for _ in range(20):
        run.advance(1)
        update, explanation = run.last_step.update, explain(run.snapshot())
        lines = [] if update.action == NO_ACTION else working(run.last_step, explanation)
        for line in (joined(parts) for _name, parts in lines):
            if found := re.fullmatch("(.*) ([=≈]) (.*)", line):
                gap = abs(by_hand(found[1]) - by_hand(found[3]))
                assert (gap == 0) == (found[2] == "=")
                assert gap <= 0.02 * max(abs(update.old), abs(update.target), abs(update.reward))


@given(runs, st.integers(1, 3000))
def test_the_answer_to_the_printed_question_is_right(run, steps):
    run.advance(steps)
    update = run.last_step.update
    assume(update.action != NO_ACTION)
    asked = {"of_the_target": explain(run.snapshot()).result is not None}
    answer = float(by_hand(joined(question(update, **asked)).removesuffix(" = ?")))
    assert guess_words(answer, update, **asked).endswith("is right")
    assert guess_words(2 * abs(answer) + 1, update, **asked).endswith("too high")
