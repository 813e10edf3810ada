import pytest

import rlcore as rl
from rlcore.words import short


@pytest.mark.parametrize(("value", "text"), [(0.0004, "0.0004"), (-0.00004, "−0.00004"), (1e-17, "0"), (0.25, "0.25")])
def test_only_zero_is_written_zero(value, text):
    assert short(value, 3) == text


def test_a_huge_number_is_a_power_of_ten():
    assert short(-3.71e10) == "−3.7 × 10¹⁰"


def test_a_curves_name_leaves_lambda_out():
    methods = [rl.TDLambda(0.3), rl.TDLambda(trace="true-online"), rl.LambdaReturn(0.5), rl.NStepTD(4)]
    assert [method.short_name for method in methods] == ["TD(λ)", "True online TD(λ)", "λ-return", "4-step TD"]
