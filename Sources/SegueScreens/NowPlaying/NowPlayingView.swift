import SegueCore

/// A small screen has the song in a band above the queue; a large one has it in a column beside it.
struct NowPlayingLayout {
  private static let songLines: Int = 8

  var cover: Rect
  var song: Rect
  var spectrum: Rect
  var queue: Rect
  var lyrics: Rect = Rect(width: 0, height: 0)

  init(_ state: ScreenState) {
    let body = state.frame.body
    let hasLyrics = state.playing.showsLyrics && state.playing.lyrics != nil
    let bars = state.playing.showsSpectrum ? (body.height / 7).clamped(to: 3...8) : 0
    if body.width >= 108, body.height >= 25 {
      let side = min(body.height - Self.songLines - 3 - bars, body.width / 5, 36)
      let column = Rect(
        x: body.x + 2, y: body.y + 1, width: max(40, side * 2), height: body.height - 2)
      cover = Rect(x: column.x, y: column.y, width: side * 2, height: side)
      song = Rect(x: column.x, y: cover.bottom + 1, width: column.width, height: Self.songLines)
      spectrum = Rect(x: column.x, y: song.bottom, width: column.width, height: bars)
      queue = body.inset(left: column.width + 5, top: 1)
      guard hasLyrics else { return }
      if queue.width >= 120 {
        (lyrics, queue) = (
          queue.inset(right: queue.width * 3 / 5 + 2, bottom: 1),
          queue.inset(left: queue.width * 2 / 5)
        )
      } else {
        (lyrics, queue) = (
          queue.inset(bottom: queue.height / 2 + 1), queue.inset(top: queue.height / 2)
        )
      }
    } else {
      let band = Rect(
        x: body.x + 1, y: body.y, width: body.width - 2,
        height: body.height >= 14 ? Self.songLines : body.height >= 8 ? 2 : 0)
      let side = body.width >= 64 && band.height == Self.songLines ? band.height : 0
      cover = Rect(x: band.x, y: band.y, width: side * 2, height: side)
      song = band.inset(left: side > 0 ? side * 2 + 3 : 0)
      spectrum = Rect(
        x: band.x, y: band.bottom, width: band.width, height: body.height >= 18 ? bars : 0)
      queue = body.inset(
        top: band.height + spectrum.height + (band.height > 2 && body.height >= 17 ? 1 : 0))
      if hasLyrics, body.width >= 60 {
        (lyrics, queue) = (
          queue.inset(left: queue.width * 11 / 20 + 1), queue.inset(right: queue.width * 9 / 20)
        )
      }
    }
  }
}

extension ScreenState {
  func drawNowPlaying(on grid: inout CellGrid) {
    let layout = NowPlayingLayout(self)
    drawCover(of: status.song, in: layout.cover, on: &grid)
    drawSong(in: layout.song, on: &grid)
    drawSpectrum(in: layout.spectrum, on: &grid)
    drawLyrics(in: layout.lyrics, on: &grid)
    drawListHeader(in: layout.queue.row(0), on: &grid)
    ListTable(self).draw(
      in: listArea, on: &grid,
      whenEmpty:
        "The queue is empty. Press \(key("tab library")) for the library, then \(key(.open)) on a song."
    )
  }

  func drawCover(of song: Song?, in rect: Rect, on grid: inout CellGrid) {
    guard rect.height >= 3 else { return }
    if let song, let cover, cover.song == song.id, cover.isFound {
      return grid.reserve(rect, forCoverOf: song.id, palette)
    }
    var frame = palette
    frame.accent = palette.muted
    let inside = grid.drawBox(rect, title: "", frame)
    grid.put("♪", palette.accent, in: inside.row(inside.height / 2), .centre)
  }

  private func drawSong(in rect: Rect, on grid: inout CellGrid) {
    let song = status.song
    let isRoomy = rect.height > 2
    let lines = isRoomy && rect.y == frame.body.y ? rect.inset(top: 1) : rect
    grid.put(
      song?.title ?? "Nothing is playing", song == nil ? palette.muted : palette.text.bold,
      in: lines.row(0))
    grid.put(song?.tags.artist ?? "", palette.accent, in: lines.row(1))
    guard isRoomy else { return }
    grid.put(
      [song?.tags.album, song?.tags.year.map(String.init)].compactMap(\.self).joined(
        separator: " · "), palette.muted,
      in: lines.row(2))
    drawProgress(in: lines.row(4), on: &grid)
    var rest = lines.row(5)
    for mode in modes(showingAll: true) {
      let used = grid.put([mode.span], in: rest)
      grid.mark(used, as: .run(mode.line))
      rest = rest.inset(left: used.width + 3)
    }
    let effects = status.effects
    let notes = [
      song?.audio.summary.nonEmpty,
      effects.equalizer == .flat ? nil : "equalizer \(effects.equalizer.presetName ?? "on")",
      effects.gainMode == .off ? nil : "ReplayGain", effects.crossfade > 0 ? "crossfade" : nil,
    ]
    grid.put(notes.compactMap(\.self).joined(separator: " · "), palette.muted, in: lines.row(6))
  }

  private func drawSpectrum(in rect: Rect, on grid: inout CellGrid) {
    let steps = Array(" ▁▂▃▄▅▆▇█".unicodeScalars)
    for (band, level) in playing.spectrum.prefix((rect.width + 1) / 2).enumerated() {
      for row in 0..<rect.height {
        let eighths = (Int(level * Float(rect.height * 8)) - row * 8).clamped(
          to: (row == 0 ? 1 : 0)...8)
        grid.fill(
          Rect(x: rect.x + band * 2, y: rect.bottom - 1 - row, width: 1, height: 1),
          with: steps[eighths],
          palette.accent)
      }
    }
  }

  /// Timed lyrics keep the line being sung in the middle. Plain ones scroll through as the song goes on.
  private func drawLyrics(in rect: Rect, on grid: inout CellGrid) {
    guard let lyrics = playing.lyrics, rect.width > 4, rect.height > 0 else { return }
    let current = lyrics.isTimed ? lyrics.index(at: status.position) : nil
    let heard = (status.position / max(1, status.duration ?? .infinity)).clamped(to: 0...1)
    let centre = lyrics.isTimed ? current ?? 0 : Int(heard * Double(lyrics.lines.count - 1))
    let near = ((centre - rect.height)..<(centre + rect.height)).clamped(to: lyrics.lines.indices)
    let wrapped = near.flatMap { index in
      grid.wrap(String(lyrics.lines[index].text.prefix(400)), to: rect.width - 2).map {
        (index: index, text: $0)
      }
    }
    let top = ((wrapped.firstIndex { $0.index == centre } ?? 0) - (rect.height - 1) / 2).clamped(
      to: 0...max(0, wrapped.count - rect.height))
    for (offset, line) in wrapped.dropFirst(top).prefix(rect.height).enumerated() {
      let style =
        line.index == current ? palette.accent.bold : lyrics.isTimed ? palette.muted : palette.text
      grid.put(
        line.text, style, in: rect.row(offset + max(0, rect.height - wrapped.count) / 2), .centre)
    }
  }
}
