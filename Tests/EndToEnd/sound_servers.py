"""Private sound servers for a Home, run from where `make rig` has unpacked them.

Each starts with one output, the null sink `out`. Neither looks for real devices or asks for real-time priority, so
nothing outside the throw-away home is touched.
"""

import re
import shutil
import signal
import sysconfig
from pathlib import Path

from rig import wait_for

ROOT = Path(__file__).parents[2] / ".build/servers"
LIBRARIES = ROOT / "usr/lib" / sysconfig.get_config_var("MULTIARCH")
LIBRARY_PATH = f"{LIBRARIES}:{ROOT}/lib/{LIBRARIES.name}"


class SoundServer:
    def __init__(self, home):
        self.home = home
        self.processes = []
        self.start()

    def launch(self, program, *arguments, **variables):
        settings = [f"{name}={value}" for name, value in variables.items()]
        process = self.home.start("env", *settings, ROOT / "usr/bin" / program, *arguments, service=True)
        self.processes.append(process)

    def pactl(self, *arguments):
        return self.home.run("pactl", *arguments).stdout.strip()

    def wait_until(self, condition):
        assert wait_for(condition), f"{type(self).__name__} did not start"

    def add_device(self, name):
        """Gives the number by which `remove_device` knows it."""
        module = self.pactl("load-module", "module-null-sink", f"sink_name={name}", "rate=44100", *self.DEVICE_OPTIONS)
        self.wait_until(lambda: f"\t{name}\t" in self.pactl("list", "short", "sinks"))
        return module

    def remove_device(self, module):
        self.pactl("unload-module", module)

    def stop(self, ending=signal.SIGTERM):
        for process in self.processes:
            process.send_signal(ending)
        for process in self.processes:
            process.wait()
        self.processes = []
        shutil.rmtree(self.home.runtime / "pulse", ignore_errors=True)


class PulseAudio(SoundServer):
    DEVICE_OPTIONS = ["format=s16le", "norewinds=1"]

    def start(self):
        modules = next(ROOT.glob("usr/lib/**/module-null-sink.so")).parent
        socket = self.home.runtime / "pulse/native"
        socket.parent.mkdir(exist_ok=True)
        self.launch(
            "pulseaudio",
            *["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "-p", modules],
            *["-L", f"module-null-sink sink_name=out rate=44100 {' '.join(self.DEVICE_OPTIONS)}"],
            *["-L", f"module-native-protocol-unix socket={socket} auth-anonymous=1"],
            LD_LIBRARY_PATH=f"{LIBRARY_PATH}:{LIBRARIES}/pulseaudio:{modules}",
        )
        self.wait_until(lambda: self.pactl("get-default-sink") == "out")


class PipeWire(SoundServer):
    DEVICE_OPTIONS = []
    DESKTOP_MODULES = re.compile(r"\{ name = libpipewire-module-(?:rt|portal|x11-bell)\b.*?flags = \[.*?\]\s*\}", re.S)
    DEVICE_MONITORS = re.compile(r"^.*(_monitor\.enable\(\)|bluetooth\.lua).*$", re.M)

    def configure(self):
        """Debian's own settings, less all that would reach for the machine's devices."""
        config = self.home.path / "pipewire-config"
        shutil.copytree(ROOT / "usr/share/wireplumber", config, dirs_exist_ok=True)
        shutil.copytree(ROOT / "usr/share/pipewire", config, dirs_exist_ok=True)
        for path in [*config.glob("*.conf"), config / "main.lua.d/90-enable-all.lua"]:
            path.write_text(self.DEVICE_MONITORS.sub("", self.DESKTOP_MODULES.sub("", path.read_text())))
        main = config / "pipewire.conf"
        main.write_text(re.sub(r"#default.clock.rate +=.*", "default.clock.rate = 44100", main.read_text()))
        return config

    def start(self):
        config = self.configure()
        variables = {
            "LD_LIBRARY_PATH": LIBRARY_PATH,
            "PIPEWIRE_CONFIG_DIR": config,
            "PIPEWIRE_MODULE_DIR": LIBRARIES / "pipewire-0.3",
            "SPA_PLUGIN_DIR": LIBRARIES / "spa-0.2",
            "WIREPLUMBER_CONFIG_DIR": config,
            "WIREPLUMBER_DATA_DIR": config,
            "WIREPLUMBER_MODULE_DIR": LIBRARIES / "wireplumber-0.4",
        }
        socket = self.home.runtime / "pipewire-0"
        socket.unlink(missing_ok=True)
        self.home.start_bus()
        self.launch("pipewire", **variables)
        self.wait_until(socket.exists)
        self.launch("wireplumber", **variables)
        self.launch("pipewire-pulse", **variables)
        self.wait_until(lambda: self.pactl("info"))
        self.add_device("out")
        self.wait_until(lambda: self.pactl("get-default-sink") == "out")
        self.pactl("set-default-sink", "out")


SERVERS = {"pulseaudio": PulseAudio, "pipewire": PipeWire}
