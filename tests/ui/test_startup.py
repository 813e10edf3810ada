import threading
import time

from rlcore.ui import startup, store


def test_the_compiler_gives_up_for_a_crowd_and_starts_again_after_it(monkeypatch, tmp_path):
    begun, views = tmp_path / "begun", set(range(60))
    # The first to begin never ends by itself.
    program = f"import os, sys; os.path.exists({str(begun)!r}) or (os.mkdir({str(begun)!r}), sys.stdin.read())"
    monkeypatch.setattr(startup, "_COMPILER", program)
    monkeypatch.setattr(startup, "_LOOK_EVERY_SECONDS", 0.01)
    monkeypatch.setattr(store, "views_under_way", views)
    assert not startup._compile(0)
    assert not begun.exists()

    def arrive():
        while not begun.exists():
            time.sleep(0.01)
        views.update(range(60))

    views.clear()
    threading.Thread(target=arrive, daemon=True).start()
    assert not startup._compile(0)
    views.clear()
    assert startup._compile(0)
