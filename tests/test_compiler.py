import threading

from filelock import FileLock

from rlcore.engine import compiler


def test_a_kernel_waits_for_whoever_is_compiling_it(tmp_path):
    path, order = tmp_path / "kernel.lock", []
    waiter = threading.Thread(target=compiler._compile_in_turn, args=(order.append, path, "second"))
    with FileLock(path):
        waiter.start()
        waiter.join(0.1)
        order.append("first")
    waiter.join()
    assert order == ["first", "second"]


def test_a_kernel_does_not_wait_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "_LONGEST_WAIT", 0.01)
    with FileLock(tmp_path / "kernel.lock"):
        assert compiler._compile_in_turn(str.upper, tmp_path / "kernel.lock", "compiled") == "COMPILED"
