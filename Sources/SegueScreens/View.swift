import SegueCore

/// Draws the state.
package func view(_ state: ScreenState) -> CellGrid {
  let (palette, frame) = (state.palette, state.frame)
  var grid = CellGrid(
    width: state.width, height: state.height, style: palette.text, isUnicode: state.setup.isUnicode)
  switch state.tab {
  case .sync: state.drawSync(in: frame.body, on: &grid)
  case .library: state.drawLibrary(in: frame.body, on: &grid)
  case .playing: state.drawNowPlaying(on: &grid)
  }
  state.drawTabs(in: frame.tabs, on: &grid)
  for rule in frame.rules { grid.fill(rule, with: "─", palette.muted) }
  state.drawFooter(in: frame.footer, on: &grid)
  state.drawMiniPlayer(in: frame.player, on: &grid)
  state.drawDialog(on: &grid)
  return grid
}

/// The parts of the screen that every tab has.
struct Frame {
  let tabs: Rect
  let rules: [Rect]
  let body: Rect
  let footer: Rect
  let player: Rect
}

extension ScreenState {
  var frame: Frame {
    let all = Rect(width: width, height: height).inset(
      left: width >= 40 ? 1 : 0, right: width >= 40 ? 1 : 0)
    let rule = height >= 14 ? 1 : 0
    return Frame(
      tabs: all.row(0), rules: rule > 0 ? [all.row(1), all.row(height - 2)] : [],
      body: all.inset(top: 1 + rule, bottom: 2 + rule),
      footer: all.row(height - 2 - rule).inset(left: 1),
      player: all.row(height - 1).inset(left: 1, right: 1))
  }

  fileprivate func drawTabs(in rect: Rect, on grid: inout CellGrid) {
    var rest = rect
    for (number, each) in zip(1..., Tab.allCases) {
      let style = each == tab ? palette.selected(palette.accent.bold) : palette.text
      let label =
        setup.config.keymap.key(for: "tab \(each.rawValue)", on: tab)?.label ?? String(number)
      let used = grid.put(
        [Span(" \(label) ", each == tab ? style : palette.muted), Span(each.title + " ", style)],
        in: rest)
      grid.mark(used, as: .tab(each))
      rest = rest.inset(left: used.width + 1)
    }
    guard let work = progress.first else { return }
    rest = rest.inset(right: 1)
    if work.total > 0, rest.width > 40 {
      grid.put("\(Int(work.fraction * 100))%", palette.muted, in: rest, .right)
      grid.drawBar(
        work.fraction, in: Rect(x: rest.right - 15, y: rest.y, width: 10, height: 1), palette)
      rest = rest.inset(right: 17)
    }
    grid.put(work.headline, palette.accent, in: rest, .right)
  }

  fileprivate func drawFooter(in rect: Rect, on grid: inout CellGrid) {
    if let message {
      // A long error takes as many lines as it needs, since its end says what to do.
      let lines = grid.wrap(message.text, to: rect.width).prefix(message.isError ? 4 : 1)
      for (offset, line) in lines.enumerated() {
        let row = Rect(
          x: rect.x, y: rect.y - lines.count + 1 + offset, width: rect.width, height: rect.height)
        grid.fill(row.inset(left: -1), palette.text)
        grid.put(
          message.isError ? line : message.text, message.isError ? palette.warning : palette.accent,
          in: row)
        if row.y < grid.picture?.rect.bottom ?? 0 { grid.picture = nil }
      }
      return
    }
    let help = Span("\(key(.keys)) ", palette.text.bold)
    var (rest, shown) = (rect, hints)
    while shown.reduce(searchBox == nil ? 9 : 0, { $0 + grid.measure($1.key + $1.label) + 4 })
      > rect.width + 3,
      !shown.isEmpty
    { shown.removeLast() }
    for hint in shown {
      rest = rest.inset(
        left: grid.put(
          [Span(hint.key + " ", palette.text.bold), Span(hint.label, palette.muted)], in: rest
        ).width + 3)
    }
    if searchBox == nil { grid.put([help, Span("help", palette.muted)], in: rest) }
  }

  private var hints: [(key: String, label: String)] {
    if searchBox != nil {
      return [
        ("Enter", tab == .sync ? "open" : "open or play"), ("Up Down", "select"),
        ("Tab", "keep results"),
        ("Esc", "close"),
      ]
    }
    let own = tab == .sync ? syncHints : tab == .library ? libraryHints : nowPlayingHints
    return own.map { (key($0), $1) }
  }

  var stateGlyph: String { [.playing: "▶", .paused: "‖", .waiting: "◌"][status.state] ?? "■" }

  /// The modes that are not as usual, and the volume.
  func modes(showingAll: Bool) -> [(span: Span, line: String)] {
    var sleep: String?
    if case .at(let time) = status.sleep {
      sleep = "sleep " + Wording.span(time - now)
    } else if status.sleep != nil {
      sleep = "sleep after song"
    }
    let all: [(text: String?, isOn: Bool, line: String)] = [
      (sleep, true, "show-sleep"),
      (
        status.effects.speed == 1 ? nil : Wording.decimal(status.effects.speed) + "×", true,
        "speed 1"
      ),
      (
        status.isShuffled
          ? (showingAll ? "shuffle on" : "shuffle") : showingAll ? "shuffle off" : nil,
        status.isShuffled, "shuffle"
      ),
      (
        status.repeatMode != .off || showingAll ? "repeat \(status.repeatMode.rawValue)" : nil,
        status.repeatMode != .off, "repeat"
      ),
      (status.isMuted ? "muted" : "vol \(status.volume)%", status.isMuted, "mute"),
    ]
    return all.compactMap { text, isOn, line in
      text.map { (Span($0, isOn ? palette.accent : palette.muted), line) }
    }
  }

  func drawProgress(in rect: Rect, on grid: inout CellGrid) {
    let total =
      status.duration.map(Wording.clock)
      ?? (status.isLive ? "live" : "-:--")
    let left = grid.put(
      Wording.clock(status.position).padded(to: total.count), palette.text, in: rect)
    let right = grid.put(total, palette.muted, in: rect, .right)
    let bar = rect.inset(left: left.width + 1, right: right.width + 1)
    grid.drawBar(status.position / (status.duration ?? .infinity), in: bar, palette)
    grid.mark(bar, as: .seek)
  }

  fileprivate func drawMiniPlayer(in rect: Rect, on grid: inout CellGrid) {
    grid.mark(rect, as: .tab(.playing))
    var rest = rect
    let trouble =
      status.waitingReason?.text.capitalized
      ?? (status.state == .playing ? nil : status.soundProblem)
    for mode in modes(showingAll: false).reversed() where rest.width > (trouble == nil ? 44 : 90) {
      let used = grid.put([mode.span], in: rest, .right)
      grid.mark(used, as: .run(mode.line))
      rest = rest.inset(right: used.width + 2)
    }
    grid.mark(
      grid.put(stateGlyph, status.state == .playing ? palette.accent : palette.muted, in: rest),
      as: .run("toggle"))
    rest = rest.inset(left: 2)
    if let trouble {
      let style = status.soundProblem == nil ? palette.accent : palette.warning
      rest = rest.inset(
        right: grid.put(trouble, style, in: rest, status.song == nil ? .left : .right).width + 2)
    } else if status.song != nil, rest.width >= 30 {
      let width = (rest.width * 2 / 5).clamped(to: 18...60)
      drawProgress(in: rest.inset(left: rest.width - width, right: 1), on: &grid)
      rest = rest.inset(right: width + 2)
    }
    if let song = status.song {
      grid.put(
        [
          Span(song.title, palette.text.bold),
          Span(song.tags.artist.map { " · " + $0 } ?? "", palette.muted),
        ], in: rest)
    } else if trouble == nil {
      grid.put("Nothing is playing", palette.muted, in: rest)
    }
  }
}
