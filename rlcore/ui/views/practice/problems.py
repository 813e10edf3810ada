"""One problem: its question, the marking of an answer, a hint and the solution."""

from functools import partial
from itertools import count

import streamlit as st

from rlcore.charts.palette import ACCENT
from rlcore.charts.practice import path_arrows, path_cells
from rlcore.checks import MAX_SEED
from rlcore.exercises import Problem, make_problem
from rlcore.ui.answer import Answer, Row
from rlcore.ui.calls import Call
from rlcore.ui.navigation import TITLES as PAGE_TITLES
from rlcore.ui.navigation import link_to
from rlcore.ui.text import plain
from rlcore.ui.views.graphs import graph_picture
from rlcore.ui.views.practice import Practice, progress
from rlcore.ui.views.practice.catalogue import BY_KIND, KINDS, TITLES
from rlcore.ui.views.practice.wording import SLIPS, Wording
from rlcore.ui.visit import visit_of


def show(s: Practice) -> Answer:
    kind = KINDS[s.problem]
    problem = make_problem(kind, s.seed)
    words = BY_KIND[kind].words(problem)
    work: Row = [partial(_draw_work, s, kind, problem, words)]
    if hasattr(n := problem.numbers, "moves"):
        cells, arrows = Call("cells", path_cells, n.moves), Call("arrows", path_arrows, n.rewards, n.step)
        work = [*work, graph_picture("path", cells, arrows, "The path, and each move's reward", hue=ACCENT, height=300)]
    return Answer(words.question, [work, [partial(progress.draw, s)]])


def _draw_work(s: Practice, kind: str, problem: Problem, words: Wording) -> None:
    key, address = f"{kind}_{s.seed}_{visit_of(s).fresh_starts}", BY_KIND[kind].address
    _ask(s, kind, problem, words, f"reply_{key}")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Another like this", icon=":material/casino:", on_click=_another, args=(s, kind, problem))
        st.button("Next problem", icon=":material/arrow_forward:", on_click=_next, args=(s,))
        link_to(address, "See the idea: " + PAGE_TITLES[address.partition("?")[0]])
    with st.container(key=f"help_{key}"):
        st.expander("Hint", key=f"hint_{key}").markdown(words.hint)
        st.expander("Worked solution", key=f"solution_{key}").markdown("\n\n".join(words.steps))


def _ask(s: Practice, kind: str, problem: Problem, words: Wording, key: str) -> None:
    """A verdict quotes its reply, and a right one is locked, since the server does not see a form being edited."""
    # Noting progress restarts the run, and Streamlit then drops what the form sent. So the reply is kept apart.
    replies = st.session_state.setdefault("replies", {})

    def check() -> None:
        visit_of(s).touch()
        replies[key] = st.session_state[key]
        if _verdict(problem, words, replies[key])[0]:
            progress.add(s, kind)

    right, verdict = _verdict(problem, words, replies.get(key))
    shown, box = (replies[key], f"{key}_locked") if right else (None, key)
    with (
        st.form(f"form_{box}", border=False),
        st.container(horizontal=not problem.options, vertical_alignment="bottom"),
    ):
        if problem.options:
            index = problem.options.index(shown) if shown else None
            st.radio("Your answer", problem.options, index, words.options.get, key=box, disabled=right)
        else:
            label = f"Your answer, to {problem.decimals} decimals"
            st.text_input(label, shown or "", key=box, width=240, autocomplete="off", max_chars=60, disabled=right)
        st.form_submit_button("Check", type="primary", on_click=check, disabled=right)
    slot = st.empty()
    if right:
        slot.success(verdict, icon=":material/check:")
    elif key in replies:
        slot.warning(verdict, icon=":material/help:")


def _verdict(problem: Problem, words: Wording, reply: str | None) -> tuple[bool, str]:
    if not reply:
        return False, f"{'Choose' if problem.options else 'Type'} an answer first."
    quoted = words.options[reply] if problem.options else plain(reply)
    try:
        right, slip = problem.mark(reply)
    except ValueError as error:
        return False, f"“{quoted}”: {error}"
    return right, "Right." if right else f"Not “{quoted}”. {SLIPS[slip] if slip else 'The hint may help.'}"


def _another(s: Practice, kind: str, problem: Problem) -> None:
    """The next seed whose problem differs: some kinds have only a few."""
    seeds = (seed % (MAX_SEED + 1) for seed in count(s.seed + 1))
    visit_of(s).choose(Practice.seed.at(next(seed for seed in seeds if make_problem(kind, seed) != problem)))


def _next(s: Practice) -> None:
    order = [(level, title) for level, titles in TITLES.items() for title in titles]
    level, title = order[(order.index((s.level, s.problem)) + 1) % len(order)]
    visit_of(s).choose(Practice.level.at(level), Practice.problem.at(title))
