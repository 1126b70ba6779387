import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import pytest

from blackjack_rules import Rules, SimulationError, presets
from blackjack_rules.simulation import _workers, simulate
from tests.helpers import long

SHOE_GAME = presets.CLASSIC.replace(penetration=0.6)


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setitem(_workers.CHUNK_ROUNDS, "engine", 200)
    monkeypatch.setitem(_workers.CHUNK_ROUNDS, "compiled", 20_000)


@pytest.fixture(params=["engine", "compiled"])
def run(request, small_chunks):
    """The options of a run of several chunks, on each path."""
    if request.param == "compiled":
        pytest.importorskip("numba")
    rounds = int(2.5 * _workers.CHUNK_ROUNDS[request.param])
    return {"rules": SHOE_GAME, "rounds": rounds, "path": request.param, "seed": 3}


def mimic_the_dealer(view):
    return "hit" if view.phase == "playing" and view.active_hand.total < 17 else view.default_action


def always_split(view):
    return "split"


def divide_by_zero(view):
    return 1 / 0


def die(view):
    os._exit(1)


def test_the_report_is_the_same_for_any_workers(run):
    report = simulate(**run, workers=1)
    with ThreadPoolExecutor(2) as threads:
        assert simulate(**run, workers=3) == simulate(**run, executor=threads) == report
    assert simulate(**run | {"seed": 4}, workers=1) != report
    assert (report.rounds, report.path) == (run["rounds"], run["path"])


@pytest.mark.long
def test_a_dask_cluster_gives_the_same_report(run):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert simulate(**run, executor=client.get_executor()) == simulate(**run, workers=1)


def test_progress_counts_up_to_the_end(run):
    calls = []
    simulate(**run, progress=lambda done, rounds: calls.append(done / rounds))
    assert calls == [0.4, 0.8, 1]


def test_an_interrupt_leaves_no_worker_behind(run):
    def interrupt(done, rounds):
        raise KeyboardInterrupt

    before = set(multiprocessing.active_children()), set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        simulate(**run | {"rounds": 10**14}, workers=2, progress=interrupt)
    assert set(multiprocessing.active_children()) <= before[0]
    assert set(threading.enumerate()) <= before[1]


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize(
    ("method", "send"), [("fork", "killpg"), long("fork", "kill"), long("spawn", "kill")]
)
def test_ctrl_c_leaves_no_process_behind(method, send):
    code = (
        f"import multiprocessing; multiprocessing.set_start_method({method!r})\n"
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from blackjack_rules import Rules; from blackjack_rules.simulation import simulate\n"
        "from blackjack_rules.simulation import _workers\n"
        "_workers.CHUNK_ROUNDS['engine'] = 50\n"
        "try: simulate(Rules(), 10**12, path='engine', workers=2, progress=print)\n"
        "except KeyboardInterrupt: print('stopped')"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-uc", code], start_new_session=True, **pipes) as child:
        assert child.stdout.readline().startswith("50 ")
        getattr(os, send)(child.pid, signal.SIGINT)
        # Workers share these pipes, so they close only once every process has gone.
        output, errors = child.communicate(timeout=30)
    assert (output.split()[-1], errors, child.returncode) == ("stopped", "", 0)


def test_a_lambda_plays_here_unless_workers_are_asked_for(small_chunks):
    run = partial(simulate, Rules(), 600, seed=1)
    report = run(strategy=mimic_the_dealer, workers=2)
    assert run(strategy=lambda view: mimic_the_dealer(view)) == report
    assert report.path == "engine"
    assert 0.2 < report.outcomes["bust"] < 0.35


def test_loky_sends_a_lambda_to_other_processes(small_chunks):
    loky = pytest.importorskip("loky")
    here = os.getpid()
    run = partial(simulate, Rules(), 600, seed=1)
    with loky.get_reusable_executor(2) as executor:
        report = run(
            strategy=lambda view: view.default_action if os.getpid() != here else "nonsense",
            executor=executor,
        )
    assert report == run(strategy=lambda view: view.default_action)


def test_the_compiled_path_uses_every_core_and_the_engine_path_one(run, monkeypatch):
    monkeypatch.setattr(_workers, "_local_cores", lambda: 2)
    before, new = {*threading.enumerate(), *multiprocessing.active_children()}, set()

    def look(done, rounds):
        new.update({*threading.enumerate(), *multiprocessing.active_children()} - before)

    simulate(**run, progress=look)
    assert bool(new) == (run["path"] == "compiled")


def test_a_worker_with_another_release_is_refused(monkeypatch):
    class Older(ThreadPoolExecutor):
        def submit(self, *arguments):
            monkeypatch.setattr(_workers, "__version__", "0.9")
            return super().submit(*arguments)

    with Older(1) as executor, pytest.raises(SimulationError, match=r"a worker has \S+ 0\.9"):
        simulate(Rules(), 1, path="engine", executor=executor)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    ("strategy", "cause"), [(always_split, "cannot split"), (divide_by_zero, "ZeroDivisionError")]
)
def test_a_bad_strategy_stops_the_run_and_shows_the_hand(strategy, cause, workers, small_chunks):
    with pytest.raises(SimulationError, match=r"on the hand \w\w \w\w against \w\w") as caught:
        simulate(Rules(), 10**9, strategy=strategy, workers=workers, seed=1)
    assert cause in str(caught.value)


def test_a_worker_that_dies_stops_the_run():
    with pytest.raises(SimulationError, match="a worker died"):
        simulate(Rules(), 10**9, strategy=die, workers=2)


PROGRAM = """
import multiprocessing
from blackjack_rules import Rules
from blackjack_rules.simulation import _workers, simulate

multiprocessing.set_start_method("spawn", force=True)
_workers.CHUNK_ROUNDS.update(engine=20, compiled=20)

def stand(view):
    return view.default_action

def play(**options):
    print(simulate(Rules(), 100, **options).rounds)

"""


@pytest.fixture
def run_script(tmp_path):
    def run_script(ending):
        (tmp_path / "study.py").write_text(PROGRAM + ending)
        options = {"cwd": tmp_path, "capture_output": True, "text": True, "timeout": 120}
        done = subprocess.run([sys.executable, "study.py"], **options)
        return done.stdout.split(), done.stderr

    return run_script


@pytest.mark.parametrize("options", ["strategy=stand", long("")])
def test_a_first_script_needs_no_guard(run_script, options):
    assert run_script(f"print('top'); play({options})") == (["top", "100"], "")


def test_a_guarded_script_sends_its_function_to_spawned_workers(run_script):
    assert run_script("if __name__ == '__main__': play(strategy=stand, workers=2)") == (["100"], "")


def test_a_script_that_asks_for_workers_is_told_of_the_guard(run_script):
    printed, errors = run_script("play(strategy=stand, workers=2)")
    assert printed == []
    assert "SimulationError: a worker died. In a script, simulate under if __name__ ==" in errors


def holding(thing, view):
    return view.default_action


@pytest.mark.parametrize("thing", [lambda: 0, threading.Lock(), ctypes.pointer(ctypes.c_int())])
def test_a_strategy_that_cannot_be_pickled(thing, small_chunks):
    def local(view):
        return view.default_action

    run = partial(simulate, Rules(), rounds=201, seed=1)
    for strategy in (local, partial(holding, thing)):
        with pytest.raises(SimulationError, match="loky"):
            run(strategy=strategy, workers=2)
        with ProcessPoolExecutor(1) as pool, pytest.raises(SimulationError, match="top level"):
            run(rounds=1, strategy=strategy, executor=pool)


def test_a_lost_fork_server_is_explained(monkeypatch):
    def lose(*args):
        raise ConnectionResetError

    monkeypatch.setattr(ProcessPoolExecutor, "submit", lose)
    with ProcessPoolExecutor(1) as pool, pytest.raises(SimulationError, match="__main__"):
        simulate(Rules(), 1, path="engine", executor=pool)


def test_an_executors_own_error_is_not_blamed_on_the_strategy():
    with ThreadPoolExecutor(1) as closed:
        pass
    with pytest.raises(RuntimeError, match="after shutdown"):
        simulate(Rules(), 1, strategy=lambda view: "stand", executor=closed)
