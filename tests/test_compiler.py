"""Each of these needs a process of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rlcore as rl
from rlcore.warm_up import one_method_a_rule, warm_up

ROOT = Path(rl.__file__).parents[1]
HELPER = "from rlcore.engine.compiler import inline\n@inline\ndef amount():\n    return {}\n"
RULE = """
from rlcore.engine.compiler import inline
from rlcore.engine.trial_helper import amount
@inline
def rule(x):
    return {} * x + amount()
"""
LOOP = """
from rlcore.engine.compiler import kernel
def loop_for(rule):
    return kernel(lambda x: rule(x))
"""
TRIAL = """
from rlcore.engine.trial_loop import loop_for
from rlcore.methods.trial_rule import rule
{}
loop = loop_for(rule)
print(loop(10), "loaded" if loop.stats.cache_hits else "compiled")
"""


def run(program, cwd=ROOT, **environment):
    finished = subprocess.run(
        [sys.executable, "-B", "-c", program], cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert finished.returncode == 0, finished.stderr[-2000:]
    return finished.stdout.strip()


@pytest.fixture
def package(tmp_path):
    """The real compiler, with a rule that is quick to compile."""
    for folder in ("engine", "methods"):
        (tmp_path / "rlcore" / folder).mkdir(parents=True)
    shutil.copy(ROOT / "rlcore/engine/compiler.py", tmp_path / "rlcore/engine")
    files = {"engine/trial_helper": HELPER.format(1), "engine/trial_loop": LOOP, "methods/trial_rule": RULE.format(2)}
    for name, source in (files | {"__init__": ""}).items():
        (tmp_path / f"rlcore/{name}.py").write_text(source)
    return tmp_path


def test_an_edit_takes_effect_and_one_to_a_view_recompiles_nothing(package):
    # The rule is edited after it has been imported, and before it is compiled.
    edit = f"open('rlcore/methods/trial_rule.py', 'w').write({RULE.format(3)!r})"
    assert run(TRIAL.format(edit), package) == "21 compiled"
    assert run(TRIAL.format(""), package) == "31 compiled"
    (package / "rlcore/a_view.py").write_text("x = 1")
    assert run(TRIAL.format(""), package) == "31 loaded"
    (package / "rlcore/engine/trial_helper.py").write_text(HELPER.format(2))
    assert run(TRIAL.format(""), package) == "32 compiled"


def test_an_edit_to_a_rule_outside_the_package_takes_effect(package):
    trial = TRIAL.replace("rlcore.methods.trial_rule", "mine")
    (package / "mine.py").write_text(RULE.format(2))
    assert run(trial.format(f"open('mine.py', 'w').write({RULE.format(3)!r})"), package) == "21 compiled"
    assert run(trial.format(""), package) == "31 compiled"
    for constant, printed in ((4, "41 compiled"), (5, "51 compiled"), (5, "51 loaded")):
        (package / "mine.py").write_text(f"K = {constant}{RULE.format('K')}")
        assert run(trial.format(""), package) == printed


def test_a_truncated_cache_is_compiled_again(package):
    cache = {"NUMBA_CACHE_DIR": str(package / "cache")}
    run(TRIAL.format(""), package, **cache)
    for pattern, share in (("*.nbi", 0), ("*.nbc", 0.5)):
        (path,) = package.rglob(pattern)
        path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
        assert run(TRIAL.format(""), package, **cache) == "21 compiled"
    assert run(TRIAL.format(""), package, **cache) == "21 loaded"


def test_with_no_folder_to_cache_in_kernels_still_compile(package):
    blocked = package / "rlcore/engine/__pycache__"
    blocked.touch()  # a file in each folder's place stops even an administrator
    folders = dict.fromkeys(("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"), str(blocked))
    assert run(TRIAL.format(""), package, **folders) == "21 compiled"
    assert not list(package.rglob("*.nbi"))


def test_after_warming_up_a_second_process_compiles_nothing():
    warm_up()
    program = """
from numba.core import event
import rlcore as rl
from tests.prediction.textbook import ONLINE_METHODS
with event.install_recorder("numba:compile") as compiled:
    other = rl.RandomWalk().mdp.under([[0.7, 0.3]] * 5, behaviour=[[0.5, 0.5]] * 5)
    rl.sweep(other, [rl.ImportanceSampling(True), rl.NStepTD()])
    rl.compare(rl.jumping_walk(200).seen_as([0, 1] * 100), [rl.BatchTD()], checkpoints=[3], weighting="visits")
    rl.replay(rl.sampled_scene(rl.RandomWalk(gamma=0.5, reward_noise=1)), ONLINE_METHODS)
    rl.learn(rl.BatchTD(), [rl.Episode([0], [1])], 1)
    rl.sample_targets(rl.RandomWalk(), rl.LambdaReturn(1), 0, 0)
    for agent in rl.agent_kinds():
        rl.watch(rl.Grid.cliff(0.1), agent(), episodes=2)
    rl.control(rl.maximisation_bias(), rl.DoubleQLearning(), episodes=2)
print([each.data["dispatcher"] for _, each in compiled.buffer])
"""
    assert run(program) == "[]"


def test_every_rule_runs_uncompiled_to_the_same_numbers():
    program = """
import rlcore as rl
from rlcore.warm_up import one_method_a_rule
from tests.prediction.textbook import random_episodes
episodes = random_episodes(0, cuts=True)
for method in one_method_a_rule():
    if isinstance(method, rl.ImportanceSampling):
        other = rl.RandomWalk(4).mdp.under([0.7, 0.3], behaviour=[0.5, 0.5])
        print(*rl.predict(other, method, runs=1, episodes=5).values[0, -1])
    else:
        print(*rl.learn(method, episodes, 4, 0.9, 0.3))
"""
    compiled, plain = ([float(word) for word in run(program, NUMBA_DISABLE_JIT=off).split()] for off in "01")
    assert len(plain) == 4 * len(one_method_a_rule()) == 32
    assert plain == pytest.approx(compiled, abs=1e-12)
