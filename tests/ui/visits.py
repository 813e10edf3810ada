"""Opening pages in AppTest, and reading what they show."""

import json
import re

import pyarrow as pa
from streamlit.testing.v1 import AppTest

from benchmarks.harness import ROOT
from benchmarks.site_map import link_query, page_named


def visit(name, query=None, **settings):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.switch_page(f"pages/{name}.py")
    app.query_params.update(link_query(name, **settings) | (query or {}))
    ran(app)
    # A value that a control does not offer falls back to its default, and the test would prove nothing.
    for setting, value in settings.items():
        assert query or app.session_state.get(page_named(name).key(setting), value) == value, setting
    return app


def ran(app):
    app.run()
    assert not app.exception, (app.query_params, app.exception[0].value, app.exception[0].stack_trace)
    return app


def click(app, label):
    next(button for button in app.button if button.label == label).click()
    return ran(app)


def prose(app):
    """The page's sentences, without Markdown's marks."""
    text = " ".join(element.value for element in (*app.markdown, *app.error))
    return re.sub(r":\w+\[\*\*(.*?)\*\*\]", r"\1", text).replace("**", "").replace("\\", "").replace("\u2060", "")


def charts(app):
    """Each chart's name, spec and layers of data."""
    return [
        (
            chart.proto.alt,
            json.loads(chart.proto.spec),
            {data.name: pa.ipc.open_stream(data.data.data).read_pandas() for data in chart.proto.datasets},
        )
        for chart in app.get("vega_lite_chart")
    ]
