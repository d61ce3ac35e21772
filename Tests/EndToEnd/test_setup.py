"""The scripts that fetch what the build and the tests need. apt-get is a stand-in that notes what it is asked."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Machine:
    """This machine, with some more headers, libraries and commands in front of its own."""

    def __init__(self, path):
        self.path = path
        shutil.copytree(ROOT / "scripts", path / "scripts")
        self.add_command("apt-get", f'echo "$@" >> {path}/asked')
        self.add_command("sudo", 'exec "$@"')
        (path / "asked").touch()

    def add_command(self, name, script):
        (self.path / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.path / name).chmod(0o755)

    def add_need(self, row):
        with (self.path / "scripts/needs.txt").open("a") as table:
            table.write(row + "\n")

    def run(self, *command):
        variables = {"PATH": f"{self.path}:/usr/bin:/bin", "CPATH": self.path, "PKG_CONFIG_PATH": self.path}
        return subprocess.run(command, cwd=self.path, env=variables, capture_output=True, text=True)

    def installs(self):
        return [line for line in (self.path / "asked").read_text().splitlines() if line.startswith("install")]


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_a_header_from_any_provider_will_do_and_nothing_is_ever_removed(machine):
    machine.add_need("libtune-openssl-dev <tune.h>")
    machine.run("scripts/need", "libtune-openssl-dev", "libpng-dev")
    [asked] = machine.installs()
    assert "--no-remove" in asked and asked.endswith(" libtune-openssl-dev") and "libpng" not in asked
    (machine.path / "tune.h").touch()
    assert machine.run("scripts/need", "libtune-openssl-dev").returncode == 0
    assert machine.installs() == [asked]


def test_a_library_that_is_too_old_is_named_before_the_compiler_runs(machine):
    (machine.path / "libavformat.pc").write_text("Name: libavformat\nDescription: Ubuntu 22.04's\nVersion: 58.76.100\n")
    machine.add_command("swift", "touch compiled")
    result = machine.run("make", "-f", ROOT / "Makefile", "build")
    assert result.returncode != 0 and "libavformat 58.76.100 is too old" in result.stderr
    assert not (machine.path / "compiled").exists()


@pytest.mark.parametrize("target", ["test", "bench", "kills", "fuzz"])
def test_no_target_installs_a_sound_server(target):
    plan = subprocess.check_output(["make", "--dry-run", "--always-make", target], cwd=ROOT, text=True)
    installed = " ".join(re.findall(r"scripts/need (.*)", plan)).split()
    known = re.findall(r"^[\w+.-]+", (ROOT / "scripts/needs.txt").read_text(), re.MULTILINE)
    assert "pulseaudio-utils" in installed and set(installed) <= set(known)
    assert not [name for name in installed if re.fullmatch("pulseaudio|pipewire.*|wireplumber", name)]
