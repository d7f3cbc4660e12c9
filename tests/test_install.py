"""No install builds LLVM, and `make` recovers from a `.venv` that was left half made."""

import os
import shutil
import subprocess
import sys

import pytest
from packaging.requirements import Requirement
from packaging.tags import Tag

from hatch_build import llvmlite_requirements
from tests.support import ROOT, run


@pytest.mark.parametrize(
    ("system", "machine", "python", "platform", "newest"),
    [
        ("linux", "x86_64", "3.11", "manylinux_2_27_x86_64", "0.50.0"),
        ("linux", "aarch64", "3.14", "manylinux_2_27_aarch64", "0.50.0"),
        ("darwin", "arm64", "3.13", "macosx_12_0_arm64", "0.50.0"),
        ("win32", "AMD64", "3.12", "win_amd64", "0.50.0"),
        ("darwin", "x86_64", "3.13", "macosx_10_15_x86_64", "0.45.1"),
        ("darwin", "x86_64", "3.14", "macosx_10_15_x86_64", None),
        ("linux", "x86_64", "3.12", "musllinux_1_2_x86_64", None),
        ("linux", "x86_64", "3.16", "manylinux_2_27_x86_64", None),
        ("linux", "aarch64", "3.11", "linux_armv7l", None),
        ("win32", "AMD64", "3.12", "win32", None),
        ("freebsd14", "amd64", "3.11", "freebsd_14_amd64", None),
    ],
)
def test_llvmlite_is_asked_for_only_where_it_has_a_wheel(system, machine, python, platform, newest):
    environment = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    interpreter = "cp" + python.replace(".", "")
    wanted = map(Requirement, llvmlite_requirements([Tag(interpreter, interpreter, platform)], environment))
    releases = ["0.45.1", "0.46.0", "0.50.0", "0.51.0"]
    picked = [max(each.specifier.filter(releases)) for each in wanted if each.marker.evaluate(environment)]
    assert picked == ([newest] if newest else [])


def test_games_are_played_and_simulated_without_llvmlite(tmp_path):
    (tmp_path / "llvmlite.py").write_text("raise ModuleNotFoundError(\"No module named 'llvmlite'\")")
    env = {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"}
    played = run("play", "snakes_and_ladders", env=env)
    assert (played.returncode, played.stderr) == (0, "")
    simulated = run("simulate", "snakes_and_ladders", "--games", 5, "--jobs", 1, env=env)
    assert (simulated.returncode, "llvmlite" in simulated.stderr) == (0, True)


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_names_the_missing_package_and_then_recovers(tmp_path):
    for name in ("Makefile", "pyproject.toml", "hatch_build.py"):
        shutil.copy(ROOT / name, tmp_path)
    # As on Debian, this Python makes a .venv without pip and fails, until a package is installed.
    python = tmp_path / "python"
    python.write_text(
        f'#!/bin/sh\n[ "$1" = -c ] && exec "{sys.executable}" "$@"\n'
        "mkdir -p .venv/bin; [ -e installed ]; status=$?\n"
        "for each in python monorules; do printf '#!/bin/sh\\nexit %s\\n' $status >.venv/bin/$each; done\n"
        "chmod +x .venv/bin/*; exit $status\n"
    )
    python.chmod(0o755)

    def make():
        return subprocess.run(["make", "play", f"PYTHON={python}"], cwd=tmp_path, capture_output=True, text=True)

    for failed in (make(), make()):
        assert (failed.returncode, "apt install python3-venv" in failed.stderr) == (2, True)
    (tmp_path / "installed").touch()
    assert make().returncode == 0
    assert "pip install" not in make().stdout
