import SegueCore

/// The playing song, how far it has come, and how it is being played.
struct SongPane {
  /// At this height it has only the title and the artist.
  static let briefHeight: Int = 2
  private static let gapBetweenModes: Int = 3

  let surroundings: Surroundings

  func draw(in rect: Rect, on grid: inout CellGrid) {
    let palette = surroundings.palette
    let song = surroundings.status.song
    if let song {
      draw(song, in: rect, on: &grid)
    } else {
      grid.put("Nothing is playing", palette.muted, in: rect.row(0))
    }
    guard rect.height > Self.briefHeight else { return }

    SeekBar(status: surroundings.status).draw(in: rect.row(4), on: &grid, palette)
    var rest = rect.row(5)
    for mode in ModeLabel.all(with: surroundings, inFull: true) {
      let used = mode.draw(in: rest, on: &grid, palette, .left)
      rest = rest.inset(left: used.width + Self.gapBetweenModes)
    }
    grid.putWords(soundSummary, palette.muted, in: rect.row(6))
  }

  private func draw(_ song: Song, in rect: Rect, on grid: inout CellGrid) {
    let palette = surroundings.palette
    let tags = song.tags
    let stars = grid.put(tags.rating?.glyphs ?? "", palette.accent, in: rect.row(0), .right)
    let titleRow = rect.row(0).inset(right: stars.width > 0 ? stars.width + 1 : 0)
    let composition = dotted([tags.composer, tags.work])
    let showsWork = tags.work != nil && rect.height > Self.briefHeight
    let people = [tags.artist, tags.value(of: .conductor)] + tags.values(of: .performer)
    let musicians = people.uniqued().filter { !showsWork || $0 != tags.composer }
    let album = dotted([tags.album, tags.year.map(String.init)])

    let title = (showsWork ? tags.movementTitle : nil) ?? song.title
    grid.put(title, palette.text.bold, in: titleRow)
    if showsWork {
      grid.put(composition, palette.text, in: rect.row(1))
      grid.put(dotted(musicians), palette.accent, in: rect.row(2))
      grid.put(album, palette.muted, in: rect.row(3))
    } else {
      grid.put(dotted(musicians), palette.accent, in: rect.row(1))
      grid.put(album, palette.muted, in: rect.row(2))
      let byComposer = tags.composer.flatMap { $0 == tags.artist ? nil : "Composed by " + $0 }
      grid.put(reason ?? byComposer ?? "", palette.muted, in: rect.row(3))
    }
  }

  /// Why the song is playing, if Segue has chosen it.
  private var reason: String? {
    let status = surroundings.status
    guard let pick = status.entry.flatMap({ status.picks[$0] }) else { return nil }
    return dotted([pick.isByAutoplay ? "Autoplay" : "Mix", pick.reason])
  }

  /// The file's format, and the effects that are on.
  private var soundSummary: String {
    let effects = surroundings.status.effects
    var notes = [surroundings.status.song?.audio.summary.nonEmpty]
    if effects.equalizer != .flat {
      notes.append("equalizer \(effects.equalizer.presetName ?? "on")")
    }
    if effects.gainMode != .off { notes.append("ReplayGain") }
    if effects.crossfade > 0 { notes.append("crossfade") }
    return dotted(notes)
  }
}
