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
    assert numbers.digits_to_tell_apart([0.50001, 0.50002, 0]) == 5
    assert numbers.digits_to_tell_apart([0.5, 0.5, 0]) == 3
