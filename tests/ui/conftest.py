import pytest


@pytest.fixture(autouse=True)
def no_background_compiler(monkeypatch):
    monkeypatch.setattr("rlcore.ui.page.start_up", lambda last_kernel: None)
    monkeypatch.setattr("rlcore.ui.page.settle_in", lambda: None)
