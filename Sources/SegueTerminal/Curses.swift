import CNcurses
import Glibc
import SegueCore
import SegueSystem

/// The steps that set up ncurses' global state, in the order in which they must be taken.
enum Curses {
  private static let colourfulXterm: String = "xterm-256color"

  /// Sets the process's locale to suit the listener's, and tells whether that is UTF-8.
  static func chooseEncoding(for environment: [String: String]) -> Bool {
    let locale = environment["LC_ALL"] ?? environment["LC_CTYPE"] ?? environment["LANG"] ?? ""
    let wantsUnicode = ["utf-8", "utf8"].contains { locale.lowercased().contains($0) }
    // C.UTF-8 knows every character's width, and is there even when the listener's own locale is
    // not installed.
    if wantsUnicode, setlocale(LC_CTYPE, "C.UTF-8") != nil { return true }
    setlocale(LC_CTYPE, "C")
    return false
  }

  /// The caller frees the screen with `delscreen`.
  static func openScreen(
    for environment: [String: String],
    input: UnsafeMutablePointer<FILE>,
    output: UnsafeMutablePointer<FILE>
  ) throws -> OpaquePointer {
    for name in ["TERMINFO", "TERMINFO_DIRS"] {
      if let value = environment[name] { setenv(name, value, 1) } else { unsetenv(name) }
    }
    // The size is the terminal's own, whatever LINES and COLUMNS say in this process.
    use_env(false)
    use_tioctl(true)
    let type = environment["TERM"] ?? "dumb"
    if type != "dumb" {
      // A terminal too new for this machine's database, as over ssh, is nearly always like xterm.
      // xterm itself has 256 colours, though the entry that it names by default lists eight.
      let candidates = type == "xterm" ? [colourfulXterm, type] : [type, colourfulXterm]
      for candidate in candidates {
        if let screen = openScreenInTrueColour(candidate, input, output) { return screen }
        if let screen = newterm(candidate, output, input) { return screen }
      }
    }
    throw Failure(
      "The terminal type \"\(type)\" cannot show a full screen. "
        + "Set TERM, for example to xterm-256color.")
  }

  /// Nil unless the type has 256 colours. Whether more are used is up to `TerminalColours`.
  private static func openScreenInTrueColour(
    _ type: String, _ input: UnsafeMutablePointer<FILE>, _ output: UnsafeMutablePointer<FILE>
  ) -> OpaquePointer? {
    var error: Int32 = 0
    guard setupterm(type, fileno(output), &error) == OK else { return nil }
    let hasIndexedColours = tigetnum("colors") == TerminalColours.indexedCount
    let entry = hasIndexedColours ? TrueColourEntry(named: type) : nil
    segue_unload_entry()
    guard let entry else { return nil }

    let listenersOwn = Environment["TERMINFO"]
    setenv("TERMINFO", entry.text, 1)
    defer {
      if let listenersOwn { setenv("TERMINFO", listenersOwn.text, 1) } else { unsetenv("TERMINFO") }
    }
    return newterm(type, output, input)
  }

  /// Until a screen has been left and entered again, ncurses writes at every move of the cursor,
  /// and a frame reaches the terminal in a hundred pieces.
  static func sendFramesWhole() {
    endwin()
    doupdate()
  }

  /// Gives how many colours there are.
  static func startColours() -> Int {
    guard has_colors() else { return 0 }
    start_color()
    use_default_colors()
    return Int(segue_colours())
  }

  static func setModes() {
    raw()
    noecho()
    nonl()
    // A refresh is not to be cut short by keys that are waiting.
    typeahead(-1)
    // Nor is it to shift a row by inserting or deleting characters.
    idcok(segue_window(), false)
    keypad(segue_window(), true)
  }

  static func hideCursor() {
    curs_set(0)
  }

  static func showCursor() {
    curs_set(1)
  }
}
