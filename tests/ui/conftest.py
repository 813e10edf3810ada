import pytest


@pytest.fixture(autouse=True)
def no_background_compiler(monkeypatch):
    monkeypatch.setattr("rlcore.ui.page.start_up", lambda: None)
