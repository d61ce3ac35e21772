import SegueCore

/// What can be done with the marked rows, or with the selected one.
extension ScreenState {
  mutating func act(_ command: ScreenCommand) {
    let targets = list.targets
    guard !targets.isEmpty else { return say("Nothing is selected") }
    let songs = Selection.rows(targets.map(list.rows.content))
    let entries = Set(targets.map { list.rows[$0] }.filter { $0.kind == .entry }.map(\.id))
    switch command {
    case .append, .playNext: run(.queue(.add(songs, next: command == .playNext)))
    case .playAll: run(.queue(.play(songs)))
    case .addToPlaylist: effects.append(.fetchPlaylists(toAdd: songs))
    case .star: run(.song(.favourite(songs, nil)))
    case .keepOffline: run(.song(.keepOffline(songs, nil)))
    case .details: return showDetails()
    case .delete: delete(songs, entries: entries)
    case .moveUp, .moveDown:
      let destination = targets[0] + (command == .moveUp ? -1 : 1)
      guard targets[targets.count - 1] - targets[0] < targets.count else {
        return nudge(entries, down: command == .moveDown)
      }
      return moveEntries(
        entries, to: destination.clamped(to: 0...(list.rows.count - targets.count)),
        from: targets[0])
    default:
      switch selected {
      case .playlist(let playlist):
        dialog = .prompt(Prompt(.rename(playlist.name), text: playlist.name))
      case .source(let source):
        dialog = .prompt(Prompt(.relocate(source.path), text: short(source.path)))
      default: effects.append(.fetchSongsToEdit(songs))
      }
    }
    list.setMarks([])
  }

  mutating func moveEntries(_ ids: Set<Int>, to position: Int, from current: Int? = nil) {
    let playlist = list.playlist.map {
      Command.playlist(.move(.id($0.id), .ids(ids), to: position + 1))
    }
    rearrange(
      ids, by: position == current ? nil : playlist ?? .queue(.move(.ids(ids), to: position + 1)))
  }

  private mutating func nudge(_ ids: Set<Int>, down: Bool) {
    rearrange(
      ids,
      by: list.playlist.map { .playlist(.nudge(.id($0.id), ids, down: down)) }
        ?? .queue(.nudge(ids, down: down)))
  }

  private mutating func rearrange(_ ids: Set<Int>, by command: Command?) {
    guard !ids.isEmpty else { return say("Only the queue and playlists can be rearranged") }
    guard !list.isSearch, list.query.order == nil else {
      return say("Rearranging needs the whole list in its own order")
    }
    guard let command else { return }
    list.setMarks(list.marks + list.range.map { list.rows[$0] })
    run(command, editsList: true)
  }

  private mutating func delete(_ songs: Selection, entries: Set<Int>) {
    let rows = list.targets.compactMap { list.listing.details[list.rows[$0]] }
    let playlists = rows.compactMap {
      if case .playlist(let playlist) = $0 { PlaylistChoice.id(playlist.id) } else { nil }
    }
    if !entries.isEmpty {
      run(
        list.playlist.map { .playlist(.remove(.id($0.id), .ids(entries))) }
          ?? .queue(.remove(.ids(entries))),
        editsList: true)
    } else if !playlists.isEmpty {
      run(.playlist(.delete(playlists)), editsList: true)
    } else if case .source(let source) = selected {
      run(.source(.remove(source.path)))
    } else if let playlist = list.playlist {
      say("\(playlist.name) is a smart playlist: its search decides what is in it")
    } else {
      run(.song(.remove(songs)), editsList: true)
    }
  }

  private mutating func showDetails() {
    var lines: [(String, String?)]
    switch selected {
    case .song(let song):
      let (tags, loudness) = (song.tags, song.audio.loudness)
      let gains = [("track", loudness.trackGain), ("album", loudness.albumGain)].compactMap {
        name, gain in
        gain.map { "\(name) \(Wording.decimal($0)) dB" }
      }
      lines = [
        ("Title", song.title), ("Artist", tags.artist), ("Album", tags.album),
        ("Album artist", song.albumArtist),
        ("Composer", tags.composer),
        ("Genre", tags.genre), ("Year", tags[.year]), ("Track", tags[.track]),
        ("Disc", tags[.disc]),
        (
          "Sorted as",
          [tags.titleSort, tags.artistSort, tags.albumSort].compactMap(\.self).joined(
            separator: " · ")
        ),
        ("Length", song.audio.duration.map(Wording.clock)), ("Format", song.audio.summary),
        ("ReplayGain", gains.joined(separator: ", ")),
        ("Plays", Wording.number(song.plays) + (song.lastPlayed.map { ", last " + ago($0) } ?? "")),
        ("Added", song.isInLibrary ? ago(song.added) : "not in the library"),
        (
          "State",
          [
            song.isAvailable ? nil : "not available", song.hasOfflineCopy ? "kept offline" : nil,
            song.isFavourite ? "favourite" : nil,
          ].compactMap(\.self).joined(separator: ", ")
        ),
        ("Path", song.path.description),
      ]
    case .source(let source):
      lines = [
        ("Path", source.path.description),
        ("State", source.problem.map { "offline. " + $0 } ?? source.state),
        ("Songs", Wording.number(source.songs)),
        ("Missing", Wording.number(source.missing)), ("Skipped", Wording.number(source.skipped)),
        ("Audio files", Wording.number(source.files)),
        ("Last sync", source.lastSync.map(ago)),
      ]
    case .item(let item):
      lines = [
        ("Path", item.path.description), ("Imported", "\(item.imported) of \(item.files)"),
        ("Skipped", item.reason),
      ]
    case .album(let album):
      lines = [
        ("Album", album.title), ("Artist", album.artist), ("Year", album.year.map(String.init)),
        ("Holds", album.totals.summary),
      ]
    case .artist(let group), .genre(let group):
      lines = [("Name", group.name), ("Holds", group.totals.summary)]
    case .playlist(let playlist):
      lines = [
        ("Name", playlist.name), ("Search", playlist.search), ("Holds", playlist.totals.summary),
      ]
    case .heading, nil: return
    }
    dialog = .details(lines.compactMap { name, value in value?.nonEmpty.map { (name, $0) } })
  }

  /// What `.` offers.
  var actionMenu: Menu {
    var items: [Menu.Item] = []
    func add(_ label: String, _ command: ScreenCommand) {
      items.append(
        Menu.Item(
          label, .command(.screen(command)),
          hint: setup.config.keymap.key(for: command.rawValue, on: tab)?.label ?? "")
      )
    }
    if list.selectedRow != nil {
      for (label, command) in [
        ("Play now", ScreenCommand.playAll), ("Play next", .playNext),
        ("Add to the queue", .append),
        ("Add to a playlist…", .addToPlaylist), ("Keep offline, or drop the copies", .keepOffline),
        ("Details", .details),
      ] {
        add(label, command)
      }
    }
    switch selected {
    case .playlist(let playlist):
      add("Rename…", .editTags)
      items.append(
        Menu.Item("Duplicate", .command(.playlist(.duplicate(.id(playlist.id), as: nil)))))
      add("Export…", .save)
      add("Delete", .delete)
    case .source:
      for (label, command) in [
        ("Rescan", ScreenCommand.rescan), ("Import all of it", .importMarked),
        ("Point at a new place…", .editTags),
        ("Remove the source", .delete),
      ] { add(label, command) }
    case .item: add("Import", .importMarked)
    case .heading, nil: break
    case .song, .album, .artist, .genre:
      add("Favourite, or no longer", .star)
      add("Edit tags…", .editTags)
      if case .song(let song) = selected, let album = song.albumID {
        items.append(
          Menu.Item("Go to the album", .open(.album(album), title: song.tags.album ?? "")))
      }
      if case .song(let song) = selected {
        items += song.tags.artists.flatMap(AlbumGrouping.credits).prefix(3).map {
          Menu.Item("Go to \($0)", .open(.artistNamed($0), title: $0))
        }
      }
      add(
        list.selectedRow?.kind == .entry
          ? "Remove from \(list.playlist?.name ?? "the queue")" : "Remove from the library", .delete
      )
    }
    switch tab {
    case .sync:
      add("New source…", .new)
      add("Show the skipped files", .showSkipped)
      items += [
        Menu.Item("Clean up missing songs", .command(.source(.cleanUp))),
        Menu.Item("Free all offline copies", .command(.song(.dropOfflineCopies))),
      ]
    case .library:
      add("New playlist…", .new)
      items.append(Menu.Item("Import a playlist…", .prompt(Prompt(.importPlaylist))))
    case .playing:
      for (label, command) in [
        ("Save the queue…", ScreenCommand.save), ("Equalizer…", .showEqualizer),
        ("Sleep timer…", .showSleep),
        ("Output device…", .showDevices), ("Spectrum", .showSpectrum),
      ] { add(label, command) }
    }
    return Menu(
      list.hasMarks ? "\(Wording.number(list.targets.count)) marked" : selected?.name ?? "Actions",
      items: items)
  }
}
