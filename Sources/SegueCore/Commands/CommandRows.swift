extension CommandTable {
  static let playback: [CommandSpec] = [
    CommandSpec(
      "play", "[PATH|URL…] [--wait] [--cache stream|download|off]",
      "Replace the queue and play, or resume"
    ) {
      let wait = $0.flag("wait")
      return $0.words.isEmpty
        ? .playback(.resume(wait: wait)) : .queue(.play(try $0.selection(), wait: wait))
    },
    CommandSpec("pause", "Pause", .playback(.pause)),
    CommandSpec("toggle", "Pause or resume", .playback(.toggle)),
    CommandSpec("stop", "Stop", .playback(.stop)),
    CommandSpec("next", "Play the next song", .playback(.next)),
    CommandSpec("previous", "Restart, or go back a song", .playback(.previous)),
    CommandSpec("seek", "90|1:30|+5|-5", "Move within the song") {
      .playback(
        .seek(
          try $0.adjustment("The time", in: 0...Limits.seconds, like: "like 90, 1:30, +5 or -5")))
    },
    CommandSpec("volume", "80|+5|-5", "Set the volume, from 0 to 100") {
      .playback(
        .volume(
          try $0.adjustment("The volume", in: 0...100, like: "from 0 to 100, or a step like +5")))
    },
    CommandSpec("mute", "[on|off]", "Mute or unmute") { .playback(.mute(try $0.onOrOff())) },
    CommandSpec("speed", "1.5|+0.1|-0.1", "Set the speed, from 0.5 to 3, keeping the pitch") {
      .playback(
        .speed(
          try $0.adjustment(
            "The speed", in: Effects.speeds, like: "from 0.5 to 3, or a step like +0.1")))
    },
    CommandSpec("shuffle", "[on|off]", "Turn shuffle on or off") {
      .playback(.shuffle(try $0.onOrOff()))
    },
    CommandSpec("repeat", "[off|all|one]", "Repeat off, all or one") {
      .playback(.repeatMode(try $0.optionalWord().map { try Arguments.choice($0, "repeat") }))
    },
    CommandSpec(
      "equalizer", Equalizer.presets.map(\.name).joined(separator: "|") + "|GAIN…",
      "Choose a preset, or ten gains in dB"
    ) {
      .playback(.equalizer(try Equalizer($0.rest())))
    },
    CommandSpec(
      "replaygain", "off|track|album|auto", "Even out loudness by ReplayGain and R128 tags"
    ) {
      .playback(.gain(try Arguments.choice($0.word("The mode"), "replaygain")))
    },
    CommandSpec("crossfade", "off|SECONDS", "Fade between songs that are not album neighbours") {
      let word = try $0.word("The length")
      return .playback(
        .crossfade(
          word == "off" ? 0 : try Arguments.number(word, "The length", in: Effects.crossfades)))
    },
    CommandSpec("sleep", "off|song|MINUTES", "Pause after a time, or after this song") {
      let word = try $0.word("The time")
      if word == "off" || word == "song" {
        return .playback(word == "off" ? .sleep(seconds: nil) : .sleepAfterSong)
      }
      return .playback(
        .sleep(seconds: try Arguments.number(word, "The time in minutes", in: 0.01...1440) * 60))
    },
    CommandSpec("device", "default|NAME", "Play through a device from \"list devices\"") {
      let name = try $0.word("The device")
      return .playback(.device(name == "default" ? nil : name))
    },
    CommandSpec("status", "[--follow] [--format TEMPLATE]", "Show what is playing") {
      let format = $0.value("format")
      _ = try PlayerStatus().formatted(format ?? "")
      return .report(.status(follow: $0.flag("follow"), format: format))
    },
  ]

  static let queue: [CommandSpec] = [
    CommandSpec("enqueue", "PATH|URL… [--next] [--cache stream|download|off]", "Add to the queue") {
      .queue(.add(try $0.selection(), next: $0.flag("next")))
    },
    CommandSpec("queue play", "N", "Play the entry at a position") {
      .queue(.jump(.position(try $0.position())))
    },
    CommandSpec("queue move", "FROM TO", "Move an entry; positions count from 1") {
      .queue(.move(.position(try $0.position()), to: try $0.position()))
    },
    CommandSpec("queue remove", "N", "Remove an entry") {
      .queue(.remove(.position(try $0.position())))
    },
    CommandSpec("queue clear", "Clear the queue", .queue(.clear)),
    CommandSpec("queue save", "NAME", "Save the queue as a playlist") {
      .playlist(.create(try $0.word("The name"), songs: .list(ListQuery(.queue))))
    },
  ]

  static let library: [CommandSpec] = [
    CommandSpec(
      "list", ReportCommand.Subject.allCases.map(\.rawValue).joined(separator: "|"),
      "Print one line for each item"
    ) {
      .report(.list(try Arguments.choice($0.word("What to list"), "list")))
    },
    CommandSpec("search", "QUERY [--limit N]", "Find songs, best first; 50 by default") {
      guard !$0.words.isEmpty else { throw Failure.usage("The query is missing") }
      let limit = try Arguments.number($0.value("limit") ?? "50", "--limit", in: 0...1e9)
      return .report(.search($0.rest(), limit: Int(limit)))
    },
    CommandSpec(
      "edit", "PATH… --set FIELD=VALUE… [--write]",
      "Edit tags in the library; with --write, in the files too"
    ) { arguments in
      var edits: TagEdits = [:]
      var settings = arguments.values("set")
      // One --set may be followed by several settings.
      while arguments.words.count > 1, !settings.isEmpty, let last = arguments.words.last?.text,
        let name = last.cut(at: "=")?.before, !name.contains("/"),
        (try? TagField(named: name)) != nil
      {
        settings.append(arguments.words.removeLast().text)
      }
      for setting in settings {
        guard let (name, value) = setting.cut(at: "=") else {
          throw Failure.usage("\"\(setting)\" is not FIELD=VALUE")
        }
        let field = try TagField(named: name)
        edits[field] = try field.validated(value)
      }
      let write = arguments.flag("write")
      guard write || !edits.isEmpty else { throw Failure.usage("There is nothing to set") }
      return .song(.edit(try arguments.selection(), edits, write: write))
    },
    CommandSpec("favourite add", "PATH…", "Mark songs as favourites") {
      .song(.favourite(try $0.selection(), true))
    },
    CommandSpec("favourite remove", "PATH…", "Unmark favourites") {
      .song(.favourite(try $0.selection(), false))
    },
    CommandSpec("remove", "PATH…", "Remove songs from the library; files stay") {
      .song(.remove(try $0.selection()))
    },
    CommandSpec("offline add", "PATH…", "Keep offline copies") {
      .song(.keepOffline(try $0.selection(), true))
    },
    CommandSpec("offline remove", "PATH…", "Drop offline copies") {
      .song(.keepOffline(try $0.selection(), false))
    },
    CommandSpec("offline clear", "Drop all offline copies", .song(.dropOfflineCopies)),
    CommandSpec("lyrics", "PATH", "Print a song's lyrics") { .tool(.lyrics(try $0.path())) },
    CommandSpec("snapshot", "PATH FILE.png [--at TIME]", "Save a video's frame or a song's cover") {
      let time = try $0.value("at").map { text in
        guard let time = Wording.seconds(from: text) else {
          throw Failure.usage("--at takes a time like 90 or 1:30, not \"\(text)\"")
        }
        return time
      }
      return .tool(.snapshot(try $0.path(), to: try $0.path("The picture's file"), at: time))
    },
  ]

  static let playlists: [CommandSpec] = [
    CommandSpec(
      "playlist create", "NAME [--search QUERY]", "Make a playlist; with --search, a smart one"
    ) {
      .playlist(.create(try $0.word("The name"), search: $0.value("search")))
    },
    CommandSpec("playlist show", "NAME", "List its songs") {
      .report(.playlist(try $0.word("The name")))
    },
    CommandSpec("playlist play", "NAME [--wait]", "Play it") {
      .playlist(.play(.named(try $0.word("The name")), wait: $0.flag("wait")))
    },
    CommandSpec("playlist add", "NAME PATH|URL…", "Add songs to it") {
      .playlist(.add(.named(try $0.word("The name")), try $0.selection()))
    },
    CommandSpec("playlist remove", "NAME N", "Remove an entry from it") {
      .playlist(.remove(.named(try $0.word("The name")), .position(try $0.position())))
    },
    CommandSpec("playlist move", "NAME FROM TO", "Move an entry in it") {
      .playlist(
        .move(.named(try $0.word("The name")), .position(try $0.position()), to: try $0.position()))
    },
    CommandSpec("playlist rename", "OLD NEW", "Rename it") {
      .playlist(.rename(.named(try $0.word("The name")), to: try $0.word("The new name")))
    },
    CommandSpec("playlist duplicate", "NAME [NEW]", "Copy it") {
      .playlist(.duplicate(.named(try $0.word("The name")), as: $0.optionalWord()))
    },
    CommandSpec("playlist delete", "NAME", "Delete it") {
      .playlist(.delete([.named(try $0.word("The name"))]))
    },
    CommandSpec("playlist import", "FILE [--name NAME]", "Read an M3U, M3U8, PLS or plain list") {
      .playlist(.importFile(try $0.path("The file"), name: $0.value("name")))
    },
    CommandSpec(
      "playlist export", "NAME FILE [--relative] [--absolute]",
      "Write M3U8, with absolute paths by default"
    ) {
      .playlist(
        .export(
          .named(try $0.word("The name")), to: try $0.path("The file"),
          relative: $0.flag("relative"))
      )
    },
  ]

  static let sources: [CommandSpec] = [
    CommandSpec("import", "PATH…", "Add folders as sources, or single files, and import them") {
      .source(.add(try $0.paths()))
    },
    CommandSpec("sync", "[PATH]", "Rescan every source, or one") {
      .source(.rescan($0.words.isEmpty ? nil : try $0.path()))
    },
    CommandSpec("cancel", "Stop importing and copying; what is done is kept", .source(.cancel)),
    CommandSpec("source move", "PATH FOLDER", "Point a source at its new place") {
      .source(.relocate(try $0.path("The source"), to: try $0.path("The new place")))
    },
    CommandSpec("source remove", "PATH", "Remove a source from the library; files stay") {
      .source(.remove(try $0.path("The source")))
    },
    CommandSpec("clean", "Remove the songs whose files have gone", .source(.cleanUp)),
    CommandSpec("demo", "Make and import a short demo album", .source(.demo)),
  ]

  static let general: [CommandSpec] = [
    CommandSpec("undo", "Undo the last edit", .undo),
    CommandSpec("redo", "Redo what was undone", .redo),
    CommandSpec("quit", "Quit the player", .quit),
    CommandSpec("config", "[check]", "Print a commented default config, or check yours") {
      guard $0.words.first == "check" else { return .tool(.config(check: false)) }
      $0.words.removeFirst()
      return .tool(.config(check: true))
    },
    CommandSpec("cache", "Show the stream cache", .tool(.cache(clear: false))),
    CommandSpec("cache clear", "Empty the stream cache", .tool(.cache(clear: true))),
    CommandSpec("doctor", "Check the set-up and say how to mend it", .tool(.doctor)),
    CommandSpec(
      "restore", "[--fresh]", "Set the library aside and take the latest backup, or start anew"
    ) {
      .tool(.restore(fresh: $0.flag("fresh")))
    },
    CommandSpec(
      "generate", "man|bash|zsh|fish|reference", "Print the man page, completions or reference page"
    ) {
      .tool(.generate(try Arguments.choice($0.word("The document"), "generate")))
    },
    CommandSpec("help", "[COMMAND]", "Show help") { .tool(.help($0.rest().nonEmpty)) },
  ]

  static let screen: [CommandSpec] = [
    CommandSpec(.tab, "Go to tab", usage: "sync|library|playing"),
    CommandSpec(.find, "Search as you type"),
    CommandSpec(.prompt, "Type a command"),
    CommandSpec(.keys, "Show the keys"),
    CommandSpec(.back, "Go back"),
    CommandSpec(.detach, "Detach and keep playing"),
    CommandSpec(.theme, "Choose a theme", usage: "[NAME]"),
    CommandSpec(.showPlaying, "Go to the playing song"),
    CommandSpec(.up, "Select the row above"),
    CommandSpec(.down, "Select the row below"),
    CommandSpec(.pageUp, "Go up a page"),
    CommandSpec(.pageDown, "Go down a page"),
    CommandSpec(.top, "Go to the first row"),
    CommandSpec(.bottom, "Go to the last row"),
    CommandSpec(.open, "Open or play"),
    CommandSpec(.right, "Open, but never play"),
    CommandSpec(.mark, "Mark or unmark"),
    CommandSpec(.markRange, "Start or end marking a range"),
    CommandSpec(.markAll, "Mark or unmark all"),
    CommandSpec(.append, "Add to the queue"),
    CommandSpec(.playNext, "Play next"),
    CommandSpec(.playAll, "Play now, in place of the queue"),
    CommandSpec(.addToPlaylist, "Add to a playlist"),
    CommandSpec(.delete, "Remove; files are never touched"),
    CommandSpec(.moveDown, "Move down"),
    CommandSpec(.moveUp, "Move up"),
    CommandSpec(.editTags, "Edit tags, or rename"),
    CommandSpec(.details, "Show details"),
    CommandSpec(.star, "Mark as a favourite"),
    CommandSpec(.keepOffline, "Keep or drop offline copies"),
    CommandSpec(.menu, "Show what can be done"),
    CommandSpec(.new, "Make a new source or playlist"),
    CommandSpec(.rescan, "Rescan the source"),
    CommandSpec(.importMarked, "Import what is marked"),
    CommandSpec(.showSkipped, "Show the skipped files"),
    CommandSpec(.nextSection, "Go to the next section"),
    CommandSpec(.previousSection, "Go to the section before"),
    CommandSpec(
      .sort, "Sort the list",
      usage: "[" + SortOrder.allCases.map(\.rawValue).joined(separator: "|") + "] [reversed]"),
    CommandSpec(.save, "Save as a playlist, or export one"),
    CommandSpec(.showLyrics, "Show or hide lyrics"),
    CommandSpec(.showSpectrum, "Show or hide the spectrum"),
    CommandSpec(.showEqualizer, "Open the equalizer"),
    CommandSpec(.showSleep, "Set the sleep timer"),
    CommandSpec(.showDevices, "Choose the output device"),
  ]
}
