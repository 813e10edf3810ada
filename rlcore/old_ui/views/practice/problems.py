"""One problem: its question, the marking of an answer, a hint, the solution, and progress."""

import numpy as np
import streamlit as st

from rlcore.exercises import Problem, make_problem
from rlcore.old_ui.charts.diagram import Diagram
from rlcore.old_ui.controls import SEED, Settings, change
from rlcore.old_ui.links import link_to
from rlcore.old_ui.palette import ACCENT
from rlcore.old_ui.text import short
from rlcore.old_ui.views.practice.catalogue import BY_KIND, KINDS, TITLES
from rlcore.old_ui.views.practice.wording import SLIPS, Wording
from rlcore.ui.navigation import TITLES as PAGE_TITLES

_SOLVED, _ROUND = "solved_problems", "practice_round"


def show(s: Settings) -> None:
    kind = KINDS[s.problem]
    entry, problem = BY_KIND[kind], make_problem(kind, s.seed)
    words, key = entry.words(problem), f"{kind}_{s.seed}_{st.session_state.get(_ROUND, 0)}"
    solved: set[str] = st.session_state.setdefault(_SOLVED, set())
    work, progress = st.columns([3, 1], gap="large")
    with work:
        with st.container(border=True):
            st.markdown(words.question)
            if hasattr(problem.numbers, "moves"):
                _draw_path(problem)
            if _ask(problem, words, key):
                solved.add(s.problem)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Another like this", icon=":material/casino:", on_click=_another, args=(s, problem))
            st.button("Next problem", icon=":material/arrow_forward:", on_click=_next, args=(s,))
            link_to(entry.page, f"See the idea on **{PAGE_TITLES[entry.page]}**", entry.link)
        with st.container(key=f"help_{key}"):
            st.expander("Hint", key=f"hint_{key}").markdown(words.hint)
            st.expander("Worked solution", key=f"solution_{key}").markdown("\n\n".join(words.steps))
    with progress:
        for level, titles in TITLES.items():
            done = len(solved.intersection(titles))
            st.progress(done / len(titles), f"Level {level}: {done} of {len(titles)}")
        st.button("Reset", icon=":material/restart_alt:", on_click=_forget_answers)


def _ask(problem: Problem, words: Wording, key: str) -> bool:
    """Whether the visitor has answered rightly."""
    with (
        st.form(f"form_{key}", border=False),
        st.container(horizontal=not problem.options, vertical_alignment="bottom"),
    ):
        if problem.options:
            reply = st.radio("Your answer", problem.options, None, lambda name: words.options[name], key=f"reply_{key}")
        else:
            label = f"Your answer, to {problem.decimals} decimals"
            reply = st.text_input(label, key=f"reply_{key}", width=240, autocomplete="off")
        checked = st.form_submit_button("Check", type="primary")
    if not reply:
        if checked:
            st.warning(f"{'Choose' if problem.options else 'Type'} an answer first.", icon=":material/help:")
        return False
    try:
        marking = problem.mark(reply)
    except ValueError as error:
        st.warning(str(error), icon=":material/help:")
        return False
    if marking.right:
        st.success("Right.", icon=":material/check:")
    else:
        st.error(f"Not yet. {SLIPS[marking.slip] if marking.slip else 'The hint may help.'}", icon=":material/close:")
    return marking.right


def _forget_answers() -> None:
    st.session_state[_SOLVED] = set()
    st.session_state[_ROUND] = st.session_state.get(_ROUND, 0) + 1


def _another(s: Settings, problem: Problem) -> None:
    """The next seed whose problem differs: some kinds have only a few."""
    seeds = ((s.seed + step) % (SEED.high + 1) for step in range(1, SEED.high))
    change(s, seed=next(seed for seed in seeds if make_problem(KINDS[s.problem], seed) != problem))


def _next(s: Settings) -> None:
    order = [(level, title) for level, titles in TITLES.items() for title in titles]
    level, title = order[(order.index((s.level, s.problem)) + 1) % len(order)]
    change(s, level=level, problem=title)


def _draw_path(problem: Problem) -> None:
    n = problem.numbers
    column, row = (np.cumsum([0, *(move == way for move in n.moves)]) for way in ("right", "down"))
    width, height = column[-1] + 1, row[-1] + 1
    x, y = (column + 0.5) / width, (row + 0.5) / height
    diagram = Diagram(height=62 * height, radius=13, across=width, widest=84 * width)
    rows, columns = np.indices((height, width))
    diagram.nodes.add(
        x=(columns + 0.5) / width, y=(rows + 0.5) / height, shape="square", opacity=0.07, rim=0.25, tip="A cell"
    )
    diagram.nodes.add(x=x[[0, -1]], y=y[[0, -1]], text=["S", "G"], tip=["Start", "Goal"], shape="square")
    for t, reward in enumerate(n.rewards):
        style = {"hue": ACCENT, "strokeWidth": 5.0} if t == n.step else {}
        diagram.arrows.add(x=x[t], y=y[t], x2=x[t + 1], y2=y[t + 1], text=short(reward), **style)
    moves = ", ".join(f"{move} for {short(reward)}" for move, reward in zip(n.moves, n.rewards, strict=True))
    diagram.draw(f"A path on a grid: {moves}")
