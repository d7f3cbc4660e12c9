"""A real scheduler and real workers, on loopback."""

import json
import socket
import subprocess
import sys
import time

import pytest

from rulesdsl.study import cluster, result
from rulesdsl.study.plan import make_plan
from rulesdsl.study.run import RunListener, RunOptions
from tests.study.toys import DARE, RACE, as_json, figures_of
from tests.support import environment, invoke, load_text

distributed = pytest.importorskip("distributed")
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Farm:
    """It runs in a folder of its own, where none of the rulesets are."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, *words):
        env = environment(XDG_CACHE_HOME=str(self.folder), DASK_TEMPORARY_DIRECTORY=str(self.folder))
        command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, env=env, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def start_scheduler(self):
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        while True:
            assert self.scheduler.poll() is None
            try:
                self.address = json.loads((self.folder / "scheduler.json").read_text())["address"]
                return
            except (OSError, ValueError):
                time.sleep(0.05)

    def start_workers(self, count):
        self.workers = [self.start("worker", self.address, "--nthreads", "1", "--no-nanny") for _ in range(count)]
        with distributed.Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=120)


@pytest.fixture
def farm(tmp_path_factory):
    farm = Farm(tmp_path_factory.mktemp("farm"))
    try:
        farm.start_scheduler()
        yield farm
    finally:
        for process in farm.processes:
            process.kill()
            process.wait()


class Killer(RunListener):
    """Kills a process once some games are in, while others are still out."""

    def __init__(self, process, after):
        self.process, self.left = process, after

    def played(self, games):
        self.left -= games
        if self.left < 0:
            self.process.kill()


def test_results_equal_the_local_ones_also_when_a_worker_is_killed(farm, folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "WORKER_SECONDS", 1)
        idle = invoke("simulate", "race.yaml", "--cluster", farm.address)
    assert idle.exit_code == 1 and f"start one with `dask worker {farm.address}`" in idle.stderr

    farm.start_workers(2)
    for call in (["sweep", "--vary", "sides=3,4"], ["compare", "sides=9"], ["simulate"]):
        words = [call[0], "race.yaml", *call[1:], "--games", 500, "--seed", 77]
        far = as_json(*words, "--cluster", farm.address)
        with monkeypatch.context() as patch:
            patch.setenv("XDG_CACHE_HOME", str(farm.folder / "no points kept"))
            assert figures_of(far) == figures_of(as_json(*words))
    assert far["engine"] == "native"
    (folder / "dare.yaml").write_text(DARE)
    for call in ("compare town.yaml goal=6", "simulate dare.yaml --bot search"):
        words = [*call.split(), "--games", 12, "--seed", 1, "--jobs", 1]
        assert figures_of(as_json(*words, "--cluster", farm.address)) == figures_of(as_json(*words))
    failing = ["simulate", "fragile.yaml", "--seed", 2]
    assert invoke(*failing, "--cluster", farm.address).stderr == invoke(*failing).stderr

    compiled = load_text(RACE).compiled
    plan = make_plan([compiled], 400_000, 1)
    far = result.simulate(compiled, plan, RunOptions(cluster=farm.address, listener=Killer(farm.workers[0], 50_000)))
    assert farm.workers[0].wait(30) < 0
    assert far.tally == result.simulate(compiled, plan, RunOptions()).tally

    with monkeypatch.context() as patch:
        patch.setattr(cluster, "__version__", "0.0")
        assert "this machine has 0.0" in invoke("simulate", "race.yaml", "--cluster", farm.address).stderr

    with pytest.raises(RuntimeError, match="stopped answering"):
        result.simulate(compiled, plan, RunOptions(cluster=farm.address, listener=Killer(farm.scheduler, 0)))


@pytest.mark.parametrize("listens", [False, True])
def test_an_address_that_does_not_answer(listens, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        done = invoke("simulate", "race.yaml", "--cluster", address)
    assert done.exit_code == 1 and done.stderr.startswith(f"Error: no Dask scheduler answers at {address};")


def test_without_dask_it_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "monorules[cluster]" in invoke("simulate", "race.yaml", "--cluster", "tcp://127.0.0.1:1").stderr
