import numpy as np
import pytest

from rlcore.charts.look_aheads import look_ahead_hues
from tests.ui.visits import answer_of, said, verdict_of

PAGE = "sweep"


def drawn(picture, table=0, **settings):
    return answer_of(PAGE, **settings).pictures[picture].tables[table].result


def test_a_middle_n_wins_because_a_short_look_is_slow_and_a_long_one_scatters():
    verdict = verdict_of(PAGE)
    assert (verdict.best, verdict.alpha) == (4, 0.4)
    assert (verdict.is_middle, verdict.short_is_slow, verdict.long_scatters) == (True, True, True)
    assert not verdict.monte_carlo_wins
    shapes = drawn(0, 2)
    assert shapes["scatter"][:6].is_monotonic_increasing
    assert shapes["offset"][:3].is_monotonic_decreasing


@pytest.mark.parametrize(
    ("figure", "least"),
    [
        ("7.2: n-step TD", {"n = 1": 0.347, "n = 2": 0.28, "n = 4": 0.267, "n = 8": 0.28, "n = 16": 0.31}),
        ("12.3: λ-return", {"λ = 0": 0.347, "λ = 0.4": 0.276, "λ = 0.8": 0.262, "λ = 0.9": 0.285, "λ = 1": 0.49}),
        ("12.6: Accumulating TD(λ)", {"λ = 0.8": 0.26}),
        ("12.8: True online TD(λ)", {"λ = 0.8": 0.25}),
    ],
)
def test_the_drawn_curves_reach_the_books_least_errors(figure, least):
    curves = drawn(0, preset=f"Figure {figure}")
    assert curves.groupby("label")["error"].min()[list(least)].to_dict() == pytest.approx(least, abs=0.012)
    assert curves["diverges"].any() == figure.startswith("12.6")


@pytest.mark.parametrize("settings", [{}, {"episodes": 1000}, {"states": 5}, {"noise": 0.25}, {"by": "λ"}])
def test_the_sentence_and_both_looks_have_one_winner(settings):
    answer, curves = answer_of(PAGE, **settings), drawn(0, look="steps", **settings)
    ranking = answer.pictures[-1].tables[0].result
    winner = ranking["label"][ranking["error"].idxmin()]
    assert winner == f"{settings.get('by', 'n')} = {answer.verdict.best:g}" == curves["label"][curves["error"].idxmin()]
    assert set(curves.query("is_winner")["label"]) == {winner}
    assert winner in said(PAGE, **settings)
    assert answer.scrubber.frame_ms is None


def test_the_bar_opens_on_the_winner_unless_that_is_drawn_already():
    assert [answer_of(PAGE, states=states).scrubber.start for states in (51, 19, 5)] == [4, 2, 2]


def test_monte_carlo_is_drawn_only_where_it_does_better_than_every_n():
    assert drawn(-1)["rival"].isna().all()
    ranking = drawn(-1, episodes=1000)
    assert verdict_of(PAGE, episodes=1000).monte_carlo_wins
    assert (ranking["rival"] < ranking["error"]).all()


def test_with_no_future_every_look_ahead_is_the_same_and_no_cause_is_offered():
    verdict = verdict_of(PAGE, gamma=0.0)
    assert not any([verdict.is_clear, verdict.short_is_slow, verdict.long_scatters, verdict.long_needs_small_step])


def test_accumulating_traces_that_diverge_are_not_put_down_to_luck():
    for tab in ("ahead", "curves"):
        verdict = verdict_of(PAGE, tab=tab, by="λ")
        assert (verdict.long_diverges, verdict.long_scatters) == (True, False)


def test_a_lambda_does_about_as_well_as_the_n_that_it_averages():
    assert verdict_of(PAGE, tab="lambda") == (4, 0.8, True, True)
    weights = drawn(0, tab="lambda").query("mean_n == 5")
    assert weights["weight"][:3].tolist() == pytest.approx([0.2, 0.16, 0.128])
    assert weights["weight"] @ weights["n"] == pytest.approx(5, abs=0.01)


def test_a_long_look_leads_early_and_a_shorter_one_later():
    verdict = verdict_of(PAGE, tab="curves")
    assert verdict.early > verdict.late > 0
    assert verdict.long_starts_sooner
    assert verdict.long_scatters


def test_a_lead_that_chance_could_explain_is_called_level():
    assert verdict_of(PAGE, tab="curves").level == (1, 2)
    assert verdict_of(PAGE, tab="curves", alpha=0.01).level == (4,)


def test_a_curve_that_diverges_does_not_flatten_the_others():
    errors = drawn(-1, tab="curves", by="λ", alpha=0.5)
    assert "λ = 1 diverges" in set(errors["label"])
    assert np.isfinite(errors["label_at"]).sum() == 5
    assert errors["error"].max() < 1


def test_a_lambda_wears_the_colour_of_the_n_that_it_averages():
    by_n, by_lambda = look_ahead_hues("n", ["1", "2", "16", "all"]), look_ahead_hues("λ", ["0", "0.5", "0.9375", "1"])
    assert list(by_n.values()) == list(by_lambda.values())
    assert len(set(by_n.values())) == 4
