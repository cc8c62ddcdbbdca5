"""Threads, processes and signals."""

import mmap
import multiprocessing
import os
import pickle
import shutil
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy
import pytest
import wezk
from circuits import FACTORS, FACTORS_FILES

KEY = wezk.VerifyingKey(FACTORS / "verification_key.json")


def proves(prover, a):
    proof, signals = prover.full_prove({"a": a, "b": 3})
    return signals == [str(3 * a)] and KEY.verify(signals, proof)


@pytest.fixture
def huge(tmp_path):
    """A sparse file that would take hours to hash, so a call on it ends only if it is cancelled."""
    path = tmp_path / "huge"
    with path.open("wb") as file:
        file.truncate(1 << 40)
    return path


def test_threads_share_objects_and_drop_them_meanwhile():
    context = wezk.Context("cpu")
    prover = wezk.Prover(*FACTORS_FILES, context=context)

    def work(a):
        wezk.Bases("bn254", bytes(64), context=context)
        spectrum = wezk.fft(numpy.full(1 + a % 20, a, numpy.complex64), context=context)
        return proves(prover, a) and spectrum[0] == pytest.approx(a * (1 + a % 20), rel=1e-5)

    with ThreadPoolExecutor(16) as pool:
        assert all(pool.map(work, range(200)))


def test_ctrl_c_cancels_and_other_threads_run_meanwhile(huge):
    """The timer's thread needs the GIL to send the signal."""
    context = wezk.Context("cpu")
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    expected = wezk.hemera.root(b"data", context=context)
    with huge.open("rb") as file, mmap.mmap(file.fileno(), 1 << 36, prot=mmap.PROT_READ) as mapped:
        for call in [
            lambda: wezk.hemera.root(huge, context=context),
            lambda: wezk.hemera.hash(mapped),
        ]:
            threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
            with pytest.raises(KeyboardInterrupt):
                call()
    signal.signal(signal.SIGINT, previous)
    assert wezk.hemera.root(b"data", context=context) == expected


def test_a_handler_cannot_enter_the_context_that_it_interrupts(huge):
    context = wezk.Context("cpu")
    previous = signal.signal(signal.SIGALRM, lambda *_: wezk.hemera.root(b"", context=context))
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(wezk.ArgumentError, match="handler"):
        wezk.hemera.root(huge, context=context)
    signal.signal(signal.SIGALRM, previous)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_prover_goes_to_another_process(context, method):
    """A software adapter can be opened after a fork, as NVIDIA's cannot."""
    prover = wezk.Prover(*FACTORS_FILES, context=context)
    assert proves(prover, 1)
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert pool.submit(proves, prover, 2).result(300)
    assert proves(prover, 3)


def test_a_prover_that_has_moved_loads_its_key_once_for_all_threads(monkeypatch):
    prover = pickle.loads(pickle.dumps(wezk.Prover(*FACTORS_FILES)))
    load_key, loads = wezk._native.load_key, []

    def load_slowly(*arguments):
        loads.append(arguments)
        time.sleep(0.1)
        return load_key(*arguments)

    monkeypatch.setattr(wezk._native, "load_key", load_slowly)
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(proves, [prover] * 8, range(8)))
    assert len(loads) == 1


def test_a_prover_that_has_moved_refuses_another_key(tmp_path):
    key = shutil.copy(FACTORS_FILES[0], tmp_path)
    sent = pickle.dumps(wezk.Prover(key, FACTORS_FILES[1]))
    shutil.copy(FACTORS / "circuit_0000.zkey", key)
    with pytest.raises(wezk.FileError, match="has changed"):
        proves(pickle.loads(sent), 1)


def test_a_child_of_fork_is_not_held_up_by_its_parents_threads(huge):
    """It forks in a signal's handler, so the context is in use and its lock is held."""
    context = wezk.Context("cpu")
    prover = wezk.Prover(*FACTORS_FILES, context=context)
    bases = wezk.Bases("bn254", bytes(64), context=context)

    def in_child():
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(proves, prover, 5).result()
        with pytest.raises(wezk.ArgumentError, match="another process"):
            bases.msm(bytes(32))
        with pytest.raises(wezk.DeviceError, match="spawn"):
            wezk.Prover(*FACTORS_FILES, context=wezk.Context("gpu:9"))

    child = multiprocessing.get_context("fork").Process(target=in_child, daemon=True)

    def fork_and_stop(*_):
        child.start()
        raise TimeoutError

    previous = signal.signal(signal.SIGALRM, fork_and_stop)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(TimeoutError):
        wezk.hemera.root(huge, context=context)
    signal.signal(signal.SIGALRM, previous)
    child.join(120)
    assert child.exitcode == 0
