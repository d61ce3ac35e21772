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
      let album = dotted([song.tags.album, song.tags.year.map(String.init)])
      grid.put(song.title, palette.text.bold, in: rect.row(0))
      grid.put(song.tags.artist ?? "", palette.accent, in: rect.row(1))
      grid.put(album, palette.muted, in: rect.row(2))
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
    grid.put(soundSummary, palette.muted, in: rect.row(6))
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
