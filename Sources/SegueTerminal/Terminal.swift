import CNcurses
import CSystem
import Glibc
import SegueCore
import SegueScreens
import SegueSystem

/// An ncurses screen on a terminal that another process has handed over. ncurses has global state, so there is at most
/// one at a time, and it belongs to one thread.
package final class Terminal {
  /// The variables that say what a terminal can do.
  package static let variables: [String] = [
    "TERM", "TERMINFO", "TERMINFO_DIRS", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE",
    "TMUX", "TERM_PROGRAM",
    "LC_TERMINAL",
    "KITTY_WINDOW_ID",
  ]

  package let isUnicode: Bool
  /// How many colours there are; 0 when none are to be used.
  package let colours: Int
  package private(set) var size: (columns: Int, rows: Int, cellWidth: Int, cellHeight: Int) = (
    80, 24, 0, 0
  )
  package var input: Int32 { fileno(streams.input) }

  private let streams: (input: UnsafeMutablePointer<FILE>, output: UnsafeMutablePointer<FILE>)
  private let screen: OpaquePointer
  private let usesMouse: Bool
  private var keyboard: Keyboard = Keyboard()
  private var shown: CellGrid?
  private var picture: RenderedPicture?

  /// It takes over the two descriptors.
  package init(input: Int32, output: Int32, environment: [String: String], usesMouse: Bool) throws {
    guard let reading = fdopen(input, "r"), let writing = fdopen(output, "w") else {
      throw Failure.system("Cannot use the terminal")
    }
    (streams, self.usesMouse) = ((reading, writing), usesMouse)
    let locale = (environment["LC_ALL"] ?? environment["LC_CTYPE"] ?? environment["LANG"] ?? "")
      .lowercased()
    // C.UTF-8 knows every character's width, and is there even when the listener's own locale is not installed.
    isUnicode =
      (locale.contains("utf-8") || locale.contains("utf8")) && setlocale(LC_CTYPE, "C.UTF-8") != nil
    if !isUnicode { setlocale(LC_CTYPE, "C") }
    for name in ["TERMINFO", "TERMINFO_DIRS"] {
      if let value = environment[name] { setenv(name, value, 1) }
    }
    use_env(false)
    use_tioctl(true)
    let name = environment["TERM"] ?? "dumb"
    // A terminal too new for this machine's database, as over ssh, is nearly always like xterm.
    guard name != "dumb",
      let opened = newterm(name, writing, reading) ?? newterm("xterm-256color", writing, reading)
    else {
      fclose(reading)
      fclose(writing)
      throw Failure(
        "The terminal type \"\(name)\" cannot show a full screen. Set TERM, for example to xterm-256color."
      )
    }
    screen = opened
    if environment["NO_COLOR"] == nil, has_colors() {
      start_color()
      use_default_colors()
    }
    colours = environment["NO_COLOR"] == nil ? Int(segue_colours()) : 0
    raw()
    noecho()
    nonl()
    typeahead(-1)
    idcok(segue_window(), false)
    keypad(segue_window(), true)
    resume()
  }

  deinit {
    suspend()
    delscreen(screen)
    fclose(streams.input)
    fclose(streams.output)
  }

  /// Gives the terminal back as it was found.
  package func suspend() {
    send(
      (picture?.eraser ?? "") + "\u{1B}[?2004l" + (usesMouse ? "\u{1B}[?1002l\u{1B}[?1006l" : ""))
    picture = nil
    endwin()
  }

  package func resume() {
    send("\u{1B}[?2004h" + (usesMouse ? "\u{1B}[?1002h\u{1B}[?1006h" : ""))
    measure()
  }

  /// Takes the terminal's present size, and makes the next drawing a whole one.
  package func measure() {
    var (columns, rows, width, height) = (Int32(80), Int32(24), Int32(0), Int32(0))
    _ = segue_terminal_size(fileno(streams.output), &columns, &rows, &width, &height)
    size = (Int(columns), Int(rows), Int(width / columns), Int(height / rows))
    if is_term_resized(rows, columns) { resize_term(rows, columns) }
    send(picture?.eraser ?? "")
    clearok(segue_window(), true)
    (shown, picture) = (nil, nil)
  }

  /// Asks for the terminal's background and for what it can draw. The answers, if any, come among the keys.
  package func askAboutItself() { send("\u{1B}]11;?\u{07}\u{1B}[c") }
  package var hasSixel: Bool { keyboard.hasSixel }

  /// All that has been typed so far. It does not wait.
  package func readEvents() -> [Event] { keyboard.read(from: input) }

  /// The seconds until `readEvents` is due though nothing more has come: a lone ESC then turns out to be a key.
  package var inputPatience: Double? { keyboard.deadline.map { $0 - Clock.now } }

  /// Sends what differs from the last drawing. `rendered` is laid over it if it is the picture that the grid asks for.
  package func draw(_ grid: CellGrid, picture rendered: RenderedPicture?) {
    let wanted = rendered?.place == grid.picture ? rendered : nil
    guard grid != shown || wanted != picture else { return }
    let before = shown?.width == grid.width && shown?.height == grid.height ? shown?.cells : nil
    let changed = grid.cells.indices.filter {
      grid.cells[$0].width > 0 && grid.cells[$0] != before?[$0]
    }
    if Set(changed.lazy.map { $0 / grid.width }).count > 1 { segue_forbid_scrolling() }
    if let old = picture, old != wanted {
      send(old.eraser)
      wredrawln(segue_window(), Int32(old.place.rect.y), Int32(old.place.rect.height))
    }
    var last: (style: Style, attributes: attr_t, pair: Int32)?
    for index in changed {
      let cell = grid.cells[index]
      if cell.style != last?.style {
        let style = cell.style
        let pair =
          colours == 0
          ? 0 : max(0, alloc_pair(number(of: style.foreground), number(of: style.background)))
        last = (
          style, segue_attributes(style.isBold, style.isDim, style.isReversed, style.isUnderlined),
          pair
        )
      }
      withUnsafeBytes(of: cell.marks) { marks in
        segue_put(
          Int32(index / grid.width), Int32(index % grid.width), cell.scalar.value,
          marks.baseAddress?.assumingMemoryBound(to: UInt32.self),
          Int32(cell.width), last?.attributes ?? 0, last?.pair ?? 0)
      }
    }
    if grid.cursor == nil { curs_set(0) }
    wmove(segue_window(), Int32(grid.cursor?.y ?? grid.height - 1), Int32(grid.cursor?.x ?? 0))
    wrefresh(segue_window())
    if let wanted, wanted != picture { send(wanted.output) }
    if grid.cursor != nil { curs_set(1) }
    (shown, picture) = (grid, wanted)
  }

  private func number(of colour: Colour) -> Int32 {
    switch colour {
    case .standard: return -1
    case .indexed(let index):
      return Int32(index) < colours ? Int32(index) : index < 16 ? Int32(index % 8) : -1
    case .rgb(let red, let green, let blue):
      let parts = [red, green, blue].map(Int32.init)
      if colours > 256 { return max(16, parts[0] << 16 | parts[1] << 8 | parts[2]) }
      guard colours == 256 else { return -1 }
      let (low, high) = (parts.min() ?? 0, parts.max() ?? 0)
      if high - low < 12, (5..<244).contains(high) {
        return 232 + min(23, max(0, (high + low) / 2 - 3) / 10)
      }
      return parts.reduce(0) { $0 * 6 + ($1 < 48 ? 0 : max(1, ($1 - 35) / 40)) } + 16
    }
  }

  private func send(_ text: String) {
    try? File.write(Array(text.utf8), to: fileno(streams.output))
  }
}
