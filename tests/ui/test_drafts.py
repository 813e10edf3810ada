from rlcore.ui.drafts import Drafts


def test_going_on_with_one_tool_revises_a_draft():
    drafts = Drafts()
    drafts.add("A", "", "keyboard")
    drafts.add("AB", "A", "keyboard")
    assert drafts.other_than("AB") is None
    assert drafts.other_than("a preset's") == "AB"


def test_every_text_that_something_replaced_comes_back_in_turn():
    drafts, shown, seen = Drafts(), "uploaded", []
    drafts.add("typed", "", "keyboard")
    drafts.add("painted once", "typed", "brush")
    drafts.add("painted twice", "painted once", "brush")
    drafts.add("uploaded", "painted twice", None)
    for _ in range(3):
        drafts.put_away(shown)
        was, shown = shown, drafts.other_than(shown)
        drafts.add(shown, was, None)
        seen.append(shown)
    assert seen == ["painted twice", "typed", "uploaded"]
