import re

from rlcore.ui.glossary import with_meanings
from rlcore.ui.text import plain


def marked(*texts, **own):
    return re.findall(r'<span class="term".*?>(.*?)</span>', " ".join(with_meanings(texts, own)))


def test_only_a_terms_first_use_is_marked():
    assert marked("A return is a target. Returns vary.", "So do targets, and the Critic.", critic="A judge.") == [
        "return",
        "target",
        "Critic",
    ]


def test_a_term_inside_a_longer_one_or_a_formula_is_left_alone():
    assert marked("An off-policy TD(λ) is `target` or $γ$") == ["off-policy"]


def test_no_other_markup_gets_through():
    assert "<" not in with_meanings(["<img src=x> a < b"], {})[0]
    assert with_meanings([text := plain(r"<b> \<i> `<u>`")], {}) == [text]
