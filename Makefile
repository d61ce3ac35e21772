PREFIX ?= /usr/local
# Any of the names in Tests/Fuzz/Target.swift. By default, all.
FUZZ_PARSERS ?=
# For each of them.
FUZZ_SECONDS ?= 30
# Where the benchmark keeps the libraries that it generates: about 9 GB.
BENCH_DIR ?= .build/bench
# The parts to run, and any options: see Benchmarks/bench.py --help. By default, all.
BENCH_PARTS ?=

SEGUE := .build/release/segue
VENV := .build/venv
SERVERS := .build/servers
PYTHON := PYTHONDONTWRITEBYTECODE=1 $(VENV)/bin/python
STRICT := -Xswiftc -warnings-as-errors
SWIFT_FILES := Package.swift Sources Tests Examples/Jukebox/Package.swift Examples/Jukebox/Sources
ROOT := $(DESTDIR)$(PREFIX)
ZSH_DIR := zsh/$(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)

BUILD_PACKAGES := libncurses-dev libsqlite3-dev libpulse-dev libmpg123-dev libavformat-dev \
	libavcodec-dev libswresample-dev libswscale-dev libtag1-dev libutf8proc-dev libuchardet-dev \
	libcurl4-openssl-dev libsystemd-dev libsoundtouch-dev libsoxr-dev libkissfft-dev libchafa-dev \
	libjpeg-dev libpng-dev libexpat1-dev libebur128-dev libmd-dev
TEST_PACKAGES := ffmpeg lame pulseaudio-utils dbus-daemon dbus-bin playerctl openssl bindfs fuse3 libfuse2
BENCH_PACKAGES := cmus cmus-plugin-ffmpeg mpd mpc rclone
# These are unpacked, never installed. Each is named, so that all come in one version whatever the machine has.
SERVER_PACKAGES := pulseaudio libpulse0 pipewire-bin pipewire-pulse libpipewire-0.3-modules libspa-0.2-modules \
	wireplumber libwireplumber-0.4-0

.PHONY: build run rig test lint format docs bench fuzz kills install uninstall deb clean

build:
	@scripts/need $(BUILD_PACKAGES)
	swift build -c release --product segue -debug-info-format none

run: build
	$(SEGUE)

$(VENV)/ready: Tests/requirements.txt
	@scripts/need python3-venv
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet -r $<
	touch $@

$(SERVERS)/ready: scripts/unpack
	@scripts/unpack $(SERVERS) $(SERVER_PACKAGES)
	touch $@

rig: build $(VENV)/ready $(SERVERS)/ready
	@scripts/need $(TEST_PACKAGES)

test: rig
	swift test --disable-xctest $(STRICT)
	swift build --package-path Examples/Jukebox --scratch-path .build/example $(STRICT)
	$(PYTHON) -m pytest

lint: $(VENV)/ready
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(PYTHON) scripts/check_layers.py

format: $(VENV)/ready
	swift format --in-place --recursive --parallel $(SWIFT_FILES)
	$(VENV)/bin/ruff format .

docs: build
	$(SEGUE) generate reference > docs/commands.md

bench: rig
	@scripts/need $(BENCH_PACKAGES)
	$(PYTHON) -m pip install --quiet --requirement Benchmarks/requirements.txt
	PYTHONPATH=Tests/EndToEnd $(PYTHON) Benchmarks/bench.py $(BENCH_DIR) $(BENCH_PARTS)

kills: rig
	SEGUE_KILLS=50 SEGUE_MODEL_KILLS=1000 $(PYTHON) -m pytest --timeout 7200 -k kill

fuzz: rig
	SEGUE_FUZZ=1 swift build -c release --product Fuzz --scratch-path .build/fuzz -Xswiftc -sanitize=fuzzer -Xswiftc -enable-testing
	scripts/fuzz $(FUZZ_SECONDS) $(FUZZ_PARSERS)

install: build
	install -D -s $(SEGUE) $(ROOT)/bin/segue
	install -D -m 644 Resources/segue.desktop $(ROOT)/share/applications/segue.desktop
	cd $(ROOT)/share && install -d man/man1 bash-completion/completions $(ZSH_DIR) fish/vendor_completions.d
	$(SEGUE) generate man > $(ROOT)/share/man/man1/segue.1
	$(SEGUE) generate bash > $(ROOT)/share/bash-completion/completions/segue
	$(SEGUE) generate zsh > $(ROOT)/share/$(ZSH_DIR)/_segue
	$(SEGUE) generate fish > $(ROOT)/share/fish/vendor_completions.d/segue.fish

uninstall:
	cd $(ROOT) && rm -f bin/segue share/applications/segue.desktop share/man/man1/segue.1 \
		share/bash-completion/completions/segue share/$(ZSH_DIR)/_segue share/fish/vendor_completions.d/segue.fish

deb:
	@scripts/need dpkg-dev
	rm -rf .build/deb
	umask 022 && $(MAKE) install PREFIX=/usr DESTDIR=$(CURDIR)/.build/deb/root && scripts/package .build/deb

clean:
	rm -rf .build segue_*.deb
