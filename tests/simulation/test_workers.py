import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from blackjack_rules import Rules, SimulationError, presets
from blackjack_rules.simulation import _workers, simulate

SHOE_GAME = presets.CLASSIC.replace(penetration=0.6)


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setitem(_workers.CHUNK_ROUNDS, "engine", 200)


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
    ("send", "name"), [("killpg", "SIGINT"), ("kill", "SIGINT"), ("kill", "SIGTERM")]
)
def test_a_signal_leaves_no_process_behind(send, name):
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from blackjack_rules import Rules; from blackjack_rules.simulation import simulate\n"
        "try: simulate(Rules(), 10**12, path='engine', workers=2, progress=print)\n"
        "except KeyboardInterrupt: print('stopped')"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-uc", code], start_new_session=True, **pipes) as child:
        assert child.stdout.readline().startswith("5000 ")
        getattr(os, send)(child.pid, getattr(signal, name))
        # Workers share these pipes, so they close only once every process has gone.
        output, errors = child.communicate(timeout=30)
    if name == "SIGINT":
        assert (output.split()[-1], errors, child.returncode) == ("stopped", "", 0)
    else:
        assert child.returncode == -signal.SIGTERM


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
