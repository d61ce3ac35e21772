import SegueCore

/// The line at the foot of every tab that says what is playing.
struct MiniPlayer {
  /// Modes are shown only while more than this is left for the song.
  private static let widthKeptForSong: Int = 44
  private static let widthKeptForSongAndTrouble: Int = 90
  private static let leastWidthForSeekBar: Int = 30
  private static let seekBarWidths: ClosedRange<Int> = 18...60

  let surroundings: Surroundings

  private var status: PlayerStatus { surroundings.status }
  private var palette: Palette { surroundings.palette }

  /// Why nothing is heard, if something should be or could not be.
  private var trouble: String? {
    if let reason = status.waitingReason { return reason.text.capitalized }
    return status.state == .playing ? nil : status.soundProblem
  }

  func draw(in rect: Rect, on grid: inout CellGrid) {
    grid.makeClickable(rect, as: .tab(.playing))
    var rest = drawModes(in: rect, on: &grid)

    let glyphStyle = status.state == .playing ? palette.accent : palette.muted
    let glyph = grid.put(status.state.glyph, glyphStyle, in: rest)
    grid.makeClickable(glyph, as: .commandLine("toggle"))
    rest = rest.inset(left: 2)

    if let trouble {
      let style = status.soundProblem == nil ? palette.accent : palette.warning
      let used = grid.putWords(trouble, style, in: rest, status.song == nil ? .left : .right)
      rest = rest.inset(right: used.width + 2)
    } else if status.song == nil {
      grid.putWords("Nothing is playing", palette.muted, in: rest)
    } else if rest.width >= Self.leastWidthForSeekBar {
      let width = (rest.width * 2 / 5).clamped(to: Self.seekBarWidths)
      let bar = rest.inset(left: rest.width - width, right: 1)
      SeekBar(status: status).draw(in: bar, on: &grid, palette)
      rest = rest.inset(right: width + 2)
    }

    guard let song = status.song else { return }
    drawByline(of: song, in: rest, on: &grid)
  }

  /// The artist has the room that the title leaves, and is left out unless a word of it fits.
  private func drawByline(of song: Song, in rect: Rect, on grid: inout CellGrid) {
    let title = grid.putWords(song.title, palette.text.bold, in: rect)
    guard let artist = song.tags.artist, grid.typesetter.width(of: song.title) <= rect.width else {
      return
    }
    let rest = rect.inset(left: title.width)
    let credit = " · " + grid.typesetter.words(of: artist, within: rest.width - " · ".count)
    if grid.typesetter.width(of: credit) <= rest.width { grid.put(credit, palette.muted, in: rest) }
  }

  /// Draws from the right, and gives the room that is left.
  private func drawModes(in rect: Rect, on grid: inout CellGrid) -> Rect {
    let kept = trouble == nil ? Self.widthKeptForSong : Self.widthKeptForSongAndTrouble
    var rest = rect
    for mode in ModeLabel.all(with: surroundings, inFull: false).reversed() {
      guard rest.width > kept else { break }
      let used = mode.draw(in: rest, on: &grid, palette, .right)
      rest = rest.inset(right: used.width + 2)
    }
    return rest
  }
}
