import pytest


@pytest.fixture(autouse=True)
def no_background_compiler(monkeypatch):
    monkeypatch.setattr("rlcore.ui.page.settle_in", lambda: None)
