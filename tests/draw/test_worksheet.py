import html
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridsim.draw.worksheet import worksheet_pages
from gridsim.errors import GridsimError
from gridsim.explain import numbers
from gridsim.explain import worksheet as words
from gridsim.explain.exercises import exercises_for
from gridsim.files.gallery import built_in
from gridsim.i18n import set_language
from gridsim.world.moves import outcomes
from gridsim.world.transitions import build_world
from tests.worlds import level, levels


def pages_of(sheet):
    texts = (re.findall("<text .*?</text>", page.surface.svg) for page in worksheet_pages(sheet))
    return [[html.unescape(re.sub("<.*?>", "", each)) for each in page] for page in texts]


def check_by_hand(line, decimals):
    """The sum, in exact fractions, from nothing but what is printed."""
    left, sign, right = re.split(" ([=≈]) ", line.replace("−", "-").replace("×", "*").replace(",", ""))
    worked = eval(re.sub(r"[\d.]+(e-?\d+)?", r"Fraction('\g<0>')", left), {"Fraction": Fraction})
    assert (worked == Fraction(right)) == (sign == "=")
    assert abs(worked - Fraction(right)) <= Fraction(1, 2 * 10**decimals) + Fraction(1, 10**5)


@settings(max_examples=30)
@given(levels(), st.integers(0, 1000))
def test_every_answer_follows_from_what_is_printed(level, seed):
    try:
        sheet = exercises_for(level, seed)
    except GridsimError as error:
        assert "no open cell" in str(error) or not len(build_world(level).starts)
        return
    table, gamma = {state: sheet.q[state].tolist() for state in sheet.states_read}, sheet.level.settings.gamma
    for each in sheet.updates:
        possible = [outcome[1:] for outcome in outcomes(sheet.world, each.state, each.action)]
        assert (each.next_state, each.reward, each.terminated) in possible
        assert each.old == table[each.state][each.action]
        assert each.future == (0 if each.terminated else max(table[each.next_state]))
        target, new = words.update_working(sheet, each)
        for line in [new] if each.terminated else [target, new]:
            check_by_hand(line, sheet.decimals)
        table[each.state][each.action] = each.new
    V = sheet.sweep.before.V
    assert all(float(numbers.as_printed(numbers.fixed(v, sheet.decimals))) == v for v in V[: sheet.world.space.size])
    for state, backup in sheet.backups.items():
        for choice in backup.choices:
            ways = outcomes(sheet.world, state, choice.action)
            assert choice.q == pytest.approx(sum(p * (r + gamma * V[to] * (not end)) for p, to, r, end in ways))
            check_by_hand(words.backup_working(sheet, backup, choice), sheet.decimals)
    assert pages_of(sheet)[-1][0] == "Answers"


def test_the_third_sweep_of_the_book_grid():
    """Berkeley's slides have 0.72 after two sweeps, and 0.52, 0.78 and 0.43 after three."""
    sheets = (exercises_for(built_in("book-grid"), seed) for seed in range(30))
    _world, questions, answers = pages_of(next(sheet for sheet in sheets if sheet.sweep.now.sweeps == 3))
    assert "0.72" in questions and "0.78" not in questions and {"0.52", "0.78", "0.43"} <= {*answers}
    assert "V₂(0, 3) = 1.00" in " ".join(questions).replace("\xa0", " ")


@pytest.mark.parametrize("name", ["cliff", "labyrinth", "key-and-door", "zhao-5x5", "frozen-lake"])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_three_pages_with_nothing_cut_short(name, language):
    set_language(language)
    sheet = exercises_for(built_in(name), 1)
    pages = pages_of(sheet)
    assert len(pages) == 3 and not [text for page in pages for text in page if "…" in text]
    assert not any(sheet.level.tile_at(sheet.world.space.decode(state)).then for state in sheet.backups)


def test_a_seed_gives_its_own_sheet():
    first, again, other = (exercises_for(built_in("welcome"), seed).updates for seed in (1, 1, 2))
    assert first == again != other


def test_only_a_small_map_fits():
    with pytest.raises(GridsimError, match="15 rows and 25 columns"):
        exercises_for(level("S" + "." * 24 + "G"), 0)
