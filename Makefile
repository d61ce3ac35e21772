PREFIX ?= /usr/local
FUZZ_SECONDS ?= 300
# Where the benchmark keeps the libraries that it generates: about 5 GB.
BENCH_DIR ?= .build/bench

SEGUE := .build/release/segue
VENV := .build/venv
PYTHON := PYTHONDONTWRITEBYTECODE=1 $(VENV)/bin/python
STRICT := -Xswiftc -warnings-as-errors
SWIFT_FILES := Package.swift Sources Tests Examples/Jukebox/Package.swift Examples/Jukebox/Sources
ROOT := $(DESTDIR)$(PREFIX)
ZSH_DIR := zsh/$(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)

BUILD_PACKAGES := g++ pkg-config libncurses-dev libsqlite3-dev libpulse-dev libmpg123-dev libavformat-dev \
	libavcodec-dev libswresample-dev libswscale-dev libtag1-dev libutf8proc-dev libuchardet-dev \
	libcurl4-openssl-dev libsystemd-dev libsoundtouch-dev libsoxr-dev libchafa-dev libjpeg-dev libpng-dev
TEST_PACKAGES := python3-venv ffmpeg lame pulseaudio pulseaudio-utils dbus playerctl openssl bindfs

.PHONY: build run test lint format docs bench fuzz kills install uninstall deb clean

build:
	@scripts/need $(BUILD_PACKAGES)
	swift build -c release --product segue

run: build
	$(SEGUE)

$(VENV)/ready: Tests/requirements.txt
	@scripts/need $(TEST_PACKAGES)
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet -r $<
	touch $@

test: build $(VENV)/ready
	@scripts/need $(TEST_PACKAGES)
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

bench: build $(VENV)/ready
	@scripts/need cmus mpd mpc
	PYTHONPATH=Tests/EndToEnd $(PYTHON) Benchmarks/bench.py $(BENCH_DIR)

kills: build $(VENV)/ready
	SEGUE_KILLS=50 $(PYTHON) -m pytest --timeout 1800 Tests/EndToEnd/test_faults.py -k kill

fuzz: build $(VENV)/ready
	SEGUE_FUZZ=1 swift build -c release --product Fuzz --scratch-path .build/fuzz -Xswiftc -sanitize=fuzzer -Xswiftc -enable-testing
	test -d .build/fuzz/seeds || $(PYTHON) Tests/EndToEnd/awkward_library.py .build/fuzz/seeds
	mkdir -p .build/fuzz/corpus
	$(SEGUE) config | split -l 12 - .build/fuzz/seeds/config-
	printf '[offset:+500]\n[00:01.50][1:02]<00:02.00>Words\n' > .build/fuzz/seeds/lyrics
	printf 'artist:"a b" -year:1990..1999 added:<30d 火车 don`t' > .build/fuzz/seeds/query
	cd .build/fuzz && release/Fuzz -print_funcs=0 -max_total_time=$(FUZZ_SECONDS) -max_len=3000 -timeout=10 corpus seeds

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
