import pytest

from gridsim.explain import numbers


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [(0, 2, "0"), (-0.114, 2, "−.11"), (0.999, 3, "1.00"), (0.002, 2, ".002"), (1e-9, 2, "≈0"), (-13, 2, "−13"),
     (9.97, 2, "10"), (21.98, 3, "22.0"), (-113.2, 2, "−113"), (12345, 2, "12k")],
)  # fmt: skip
def test_tiny(value, digits, text):
    assert numbers.tiny(value, digits) == text


def test_rounding_never_hides_the_winner():
    assert numbers.column([0.50001, 0.50002, 0]) == ["0.50001", "0.50002", "0.00000"]
    assert numbers.column([-13, -13, -113]) == ["−13.0", "−13.0", "−113.0"]


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([0.5, -0.0396, 0], ["0.500", "−0.040", "0.000"]),
        ([-113, -3.94, -2], ["−113.0", "−3.9", "−2.0"]),
        ([4e7, -12, 0], ["4e7", "−1e1", "0"]),
        ([0.0, 2e-5, -3e-4], ["0", "2e−5", "−3e−4"]),
    ],
)
def test_a_table_has_one_notation(values, texts):
    assert [*map(numbers.notation_for(min(values), max(values), 6), values)] == texts


def test_on_the_board_a_half_rounds_as_by_hand():
    assert [numbers.tiny(value, 3) for value in (0.625, -0.125, 12.25)] == [".63", "−.13", "12.3"]
