PREFIX ?= /usr/local
FUZZ_PARSERS ?= audio tags keys text sheets socket hls server
# For each of them.
FUZZ_SECONDS ?= 75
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
	test -d .build/fuzz/seeds || $(PYTHON) Tests/EndToEnd/awkward_library.py .build/fuzz/seeds
	$(SEGUE) config | split -l 12 - .build/fuzz/seeds/config-
	printf '[offset:+500]\n[00:01.50][1:02]<00:02.00>Words\n' > .build/fuzz/seeds/lyrics
	printf 'FILE "a.wav" WAVE\nTRACK 1 AUDIO\nINDEX 01 00:03:00\nTRACK 2 AUDIO\nTITLE "b"\nINDEX 01 01:00:00' \
		> .build/fuzz/seeds/sheet
	printf '<playlist><trackList><track><location>a.mp3</location></track></trackList></playlist>' > .build/fuzz/seeds/xspf
	printf '#EXT-X-MEDIA-SEQUENCE:1\n#EXT-X-MAP:URI="a",BYTERANGE="1@0"\n#EXTINF:1.5,a - b\n#EXT-X-BYTERANGE:2\na' \
		> .build/fuzz/seeds/hls
	printf '<subsonic-response status="ok"><song id="1" path="a/b" size="1" duration="1" created="2020-01-01T00:00:00Z">%s' \
		'<genres name="a"/><replayGain trackGain="1"/></song><error code="0"/></subsonic-response>' > .build/fuzz/seeds/reply
	printf 'artist:"a b" -year:1990..1999 added:<30d 火车 don`t' > .build/fuzz/seeds/query
	printf '{artist}/{disc}-{track} {_} ({title})' > .build/fuzz/seeds/pattern
	printf '\033P>|tmux 3\033\\\033P1$$r38:2::11:22:33m\033\\\033_Gi=1;OK\033\\' > .build/fuzz/seeds/answers
	printf '\033]11;rgb:ff/f/0\a\033[<0;1;2M\033[M !!\033Oq\033\033[1;3A\033[200~a\033[201~' > .build/fuzz/seeds/keys
	for kind in run attach exit; do \
		printf '%s\n%s\n/\na\n' $$kind "$$($(SEGUE) --version | cut -d ' ' -f 2)" > .build/fuzz/seeds/$$kind; done
	for kind in mp3 flac ogg opus oga m4a wav aiff wv wma; do \
		ffmpeg -v error -y -f lavfi -i sine=d=0.01:r=8000 -metadata title=A -metadata_header_padding 0 \
			.build/fuzz/seeds/small.$$kind; done
	cd .build/fuzz && for parser in $(FUZZ_PARSERS); do mkdir -p corpus-$$parser && FUZZ_PARSER=$$parser release/Fuzz \
		-print_funcs=0 -max_total_time=$(FUZZ_SECONDS) -max_len=6000 -timeout=10 corpus-$$parser seeds || exit 1; done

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
