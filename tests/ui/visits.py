"""Asking a view for its answer, and opening a page in AppTest."""

import re

import pyarrow as pa
from streamlit.testing.v1 import AppTest

from rlcore.ui.site import ROOT, link_query, page_named


def settings_of(name, preset=None, **settings):
    """Through the link, so that a value which the page does not offer fails the test."""
    page = page_named(name)
    offered = {p.question: tab.choices_of(p) for tab in page.tabs for p in (*tab.presets, *tab.book)}
    asked = dict(offered[preset]) if preset else {}
    s, dropped = page.kind.from_link(page.defaults.tabs, link_query(name, **asked | settings))
    assert not dropped
    return s


def answer_of(name, preset=None, **settings):
    s = settings_of(name, preset, **settings)
    return page_named(name).open_tab(s).view(s)


def verdict_of(name, preset=None, **settings):
    return answer_of(name, preset, **settings).verdict


def unmarked(markdown):
    text = re.sub(r'<span class="term".*?>|</span>', "", markdown)
    text = re.sub(r":\w+\[\*\*(.*?)\*\*\](\{.*?\})?", r"\1", text)
    return text.replace("**", "").replace("\\", "").replace("\u2060", "")


def said(name, preset=None, **settings):
    """A view's sentences."""
    answer = answer_of(name, preset, **settings)
    return unmarked(f"{answer.sentence} {answer.finding}")


def visit(name, query=None, **settings):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.switch_page(f"pages/{name}.py")
    app.query_params.update(link_query(name, **settings) | (query or {}))
    ran(app)
    assert query or not app.warning, app.warning[0].value
    return app


def ran(app):
    app.run()
    assert not app.exception, (app.query_params, app.exception[0].value, app.exception[0].stack_trace)
    return app


def click(app, label):
    next(button for button in app.button if button.label == label).click()
    return ran(app)


def charts(app):
    """The tables that each chart was sent."""
    drawn = app.get("vega_lite_chart")
    return [[pa.ipc.open_stream(table.data.data).read_pandas() for table in chart.proto.datasets] for chart in drawn]


def prose(app):
    return unmarked(" ".join(element.value for element in (*app.markdown, *app.error)))
