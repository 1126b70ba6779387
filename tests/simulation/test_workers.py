import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from blackjack_rules import Rules, SimulationError, presets
from blackjack_rules._base.errors import BlackjackWarning
from blackjack_rules.simulation import _processes, _workers, simulate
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
    ("method", "send", "name"),
    [
        ("fork", "killpg", "SIGINT"),
        long("fork", "kill", "SIGINT"),
        long("fork", "kill", "SIGTERM"),
        long("spawn", "kill", "SIGINT"),
        ("forkserver", "kill", "SIGKILL"),
    ],
)
def test_a_signal_leaves_no_process_behind(method, send, name):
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
        getattr(os, send)(child.pid, getattr(signal, name))
        # Workers share these pipes, so they close only once every process has gone.
        output, errors = child.communicate(timeout=30)
    if name == "SIGINT":
        assert (output.split()[-1], errors, child.returncode) == ("stopped", "", 0)
    else:
        assert child.returncode == -getattr(signal, name)


def test_a_function_plays_through_the_engine_even_as_a_lambda(small_chunks):
    report = simulate(Rules(), 600, strategy=mimic_the_dealer, seed=1, workers=2)
    assert (
        simulate(Rules(), 600, strategy=lambda view: mimic_the_dealer(view), seed=1, workers=2)
        == report
    )
    assert report.path == "engine"
    assert 0.2 < report.outcomes["bust"] < 0.35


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

multiprocessing.set_start_method({method!r}, force=True)
_workers.CHUNK_ROUNDS["engine"] = 20
print("top", flush=True)

def stand(view):
    return view.default_action

def play(**options):
    busy = set()
    run = dict(rules=Rules(), rounds=100, strategy={strategy}, seed=1, path="engine")
    look = lambda *_: busy.update(multiprocessing.active_children())
    assert simulate(**run, workers=2, progress=look, **options) == simulate(**run, workers=1)
    print("shared" if busy else "alone")

"""
GUARDED = "if __name__ == '__main__': play()"
MISGUARDED = "play()\nif __name__ == '__main__': pass"
UNGUARDED = "play()  # A comment is no guard: if __name__ == '__main__'"
ONE_CORE = "BlackjackWarning: simulating on one core, since "


@pytest.fixture
def run_program(tmp_path):
    def run_program(method, strategy, ending, command="study.py"):
        if method not in multiprocessing.get_all_start_methods():
            pytest.skip(f"needs {method}")
        code = PROGRAM.format(method=method, strategy=strategy) + ending
        (tmp_path / "study.py").write_text(code)
        arguments = {"-c": ["-c", code], "import": ["-c", "import study"]}.get(command, [command])
        options = {"cwd": tmp_path, "capture_output": True, "text": True, "timeout": 60}
        done = subprocess.run([sys.executable, *arguments], **options)
        return " ".join(done.stdout.split()), done.stderr

    return run_program


@pytest.mark.parametrize(
    ("method", "strategy"), [long("fork", "stand"), ("spawn", None), long("forkserver", None)]
)
def test_a_script_without_a_guard_runs_once_and_has_workers(run_program, method, strategy):
    assert run_program(method, strategy, "play()") == ("top shared", "")


def test_a_guarded_script_sends_its_function_to_spawned_workers(run_program):
    printed, errors = run_program("spawn", "stand", GUARDED)
    assert (printed.split()[-1], errors) == ("shared", "")


@pytest.mark.parametrize(
    ("method", "ending", "command", "output", "advice"),
    [
        ("forkserver", UNGUARDED, "study.py", "top alone", "each worker would run this script"),
        long("forkserver", MISGUARDED, "study.py", "top top alone", "workers cannot start"),
        ("spawn", "play()", "-c", "top alone", "workers cannot load the strategy"),
        ("fork", "play()", "import", "top alone", "the strategy's module is still being imported"),
    ],
    ids=["no guard", "outside the guard", "no file", "on import"],
)
def test_a_function_out_of_reach_plays_here(run_program, method, ending, command, output, advice):
    printed, errors = run_program(method, "stand", ending, command)
    assert printed == output
    assert ONE_CORE + advice in errors
    assert "Traceback" not in errors


def holding(thing, view):
    return view.default_action


@pytest.mark.parametrize("thing", [lambda: 0, threading.Lock(), ctypes.pointer(ctypes.c_int())])
def test_a_strategy_that_cannot_be_pickled(thing, small_chunks):
    def local(view):
        return view.default_action

    run = partial(simulate, Rules(), rounds=201, seed=1)
    assert run(strategy=partial(holding, thing), workers=2) == run(strategy=local, workers=1)
    for strategy in (local, partial(holding, thing)):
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


def test_windows_gets_no_more_workers_than_it_takes(monkeypatch):
    monkeypatch.setattr(_processes, "sys", SimpleNamespace(platform="win32"))
    with _processes._Pool(64, hide_script=False) as pool:
        assert pool.size == 61


@pytest.fixture
def forking():
    if not hasattr(os, "fork"):
        pytest.skip("needs fork")
    before = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method("fork", force=True)
    yield partial(simulate, Rules(), 201, path="engine", seed=1)
    multiprocessing.set_start_method(before, force=True)


def test_forking_beside_threads_does_not_warn(forking, small_chunks, monkeypatch, recwarn):
    def fork_as_from_3_12():
        text = "This process (pid=1) is multi-threaded, use of fork() may lead to deadlocks"
        warnings.warn(text, DeprecationWarning, stacklevel=2)
        return fork()

    fork = os.fork
    monkeypatch.setattr(os, "fork", fork_as_from_3_12)
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(forking, workers=2).result() == forking(workers=1)
    assert not recwarn


def test_a_machine_that_runs_out_of_processes_plays_here(forking, small_chunks, monkeypatch):
    def fork_once():
        monkeypatch.setattr(os, "fork", Mock(side_effect=BlockingIOError))
        return fork()

    fork = os.fork
    monkeypatch.setattr(os, "fork", fork_once)
    before = set(multiprocessing.active_children())
    with pytest.warns(BlackjackWarning, match="workers cannot start") as caught:
        assert forking(workers=2) == forking(workers=1)
    assert caught[0].filename == __file__
    assert set(multiprocessing.active_children()) <= before
