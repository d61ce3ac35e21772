import CNcurses
import Glibc
import SegueCore
import SegueScreens
import SegueSystem

/// An ncurses screen on a terminal that another process has handed over.
///
/// ncurses has global state, so there is at most one at a time, and it belongs to one thread.
package final class Terminal {
  /// These terminals would print a question about themselves instead of answering it.
  private static let consoleTypes: [String] = ["linux", "vt"]
  /// These pass no pictures on, and would take the question about kitty's for a window's title.
  private static let multiplexerTypes: [String] = ["screen", "tmux"]
  private static let secondsForLastAnswers: Double = 0.2

  package let isUnicode: Bool
  package private(set) var size: TerminalSize = .assumed

  private let inputStream: UnsafeMutablePointer<FILE>
  private let outputStream: UnsafeMutablePointer<FILE>
  private let screen: OpaquePointer
  private let usesMouse: Bool
  private let environment: [String: String]
  /// How many colours ncurses could send; 0 when none are to be used.
  private let possibleColours: Int
  private var keyboard: Keyboard = Keyboard()
  private var shownGrid: CellGrid?
  private var shownColours: Int = 0
  private var pictures: PictureLayer = PictureLayer()
  private var frames: FrameWindow = FrameWindow()

  /// It takes over the two descriptors.
  package init(input: Int32, output: Int32, environment: [String: String], usesMouse: Bool) throws {
    guard let inputStream = fdopen(input, "r"), let outputStream = fdopen(output, "w") else {
      throw Failure.system("Cannot use the terminal")
    }
    isUnicode = Curses.chooseEncoding(for: environment)
    do {
      screen = try Curses.openScreen(for: environment, input: inputStream, output: outputStream)
    } catch {
      fclose(inputStream)
      fclose(outputStream)
      throw error
    }
    self.inputStream = inputStream
    self.outputStream = outputStream
    self.usesMouse = usesMouse
    self.environment = environment
    Curses.sendFramesWhole()
    possibleColours = environment["NO_COLOR"] == nil ? Curses.startColours() : 0
    Curses.setModes()
    resume()
  }

  deinit {
    suspend()
    delscreen(screen)
    fclose(inputStream)
    fclose(outputStream)
  }

  /// Gives the terminal back as it was found.
  package func suspend() {
    takeLastAnswers()
    erasePictures()
    send(Escape.stopMarkingPastes + (usesMouse ? Escape.stopReportingMouse : ""))
    endwin()
  }

  package func resume() {
    send(Escape.markPastes + (usesMouse ? Escape.reportMouse : ""))
    measure()
  }

  /// Takes the terminal's present size, and makes the next drawing a whole one.
  package func measure() {
    size = TerminalSize(of: fileno(outputStream)) ?? .assumed
    let rows = Int32(size.rows)
    let columns = Int32(size.columns)
    if is_term_resized(rows, columns) { resize_term(rows, columns) }
    erasePictures()
    clearok(segue_window(), true)
    shownGrid = nil
  }

  // MARK: Input

  /// The descriptor to wait on.
  package var input: Int32 { fileno(inputStream) }

  /// The seconds until `readEvents` is due though nothing more has come: a lone ESC then turns out
  /// to be a key.
  package var inputPatience: Double? { keyboard.deadline.map { $0 - Clock.now } }

  /// All that has been typed so far. It does not wait.
  package func readEvents() -> [Event] {
    keyboard.read(from: input)
  }

  // MARK: What it can do

  /// Asks for the terminal's background and for what it can draw. The answers, if any, come among
  /// the keys. It is for before the first drawing, which wipes off what a terminal has printed for
  /// want of understanding it.
  package func askAboutItself() {
    guard possibleColours > 0, !isOfType(Self.consoleTypes) else { return }
    var questions = Escape.askForBackground + Escape.askForName + Escape.askForFeatures
    if !isOfType(Self.multiplexerTypes) {
      questions += Escape.askForTrueColour + Escape.askForKittyPictures
    }
    send(questions)
  }

  /// How many colours there are; 0 when none are to be used.
  package var colours: Int {
    let claimsTrueColour =
      ["truecolor", "24bit"].contains(environment["COLORTERM"]) || type.contains("-direct")
    let hasTrueColour = claimsTrueColour || keyboard.abilities.hasTrueColour
    return hasTrueColour ? possibleColours : min(possibleColours, TerminalColours.indexedCount)
  }

  package func pictureStyle(_ wanted: CoverMode) -> PictureStyle {
    let best = keyboard.abilities.pictureMode(knowsCellSize: size.cell != nil)
    return PictureStyle(
      mode: wanted == .auto ? best : wanted, colours: colours, isUnicode: isUnicode, cell: size.cell
    )
  }

  private var type: String { environment["TERM"] ?? "" }

  private func isOfType(_ families: [String]) -> Bool {
    families.contains(where: type.hasPrefix)
  }

  // MARK: Output

  /// Whether it has kept up with the frames of video so far.
  package var takesAnotherFrame: Bool {
    frames.isOpen(answers: keyboard.statusAnswers, at: Clock.now)
  }

  /// Sends what differs from the last drawing, and lays pictures over it.
  package func draw(_ grid: CellGrid, pictures wanted: [PicturePlace: RenderedPicture]) {
    if colours != shownColours { shownGrid = nil }
    let pictureChanges = pictures.show(wanted)
    guard grid != shownGrid || !pictureChanges.isEmpty else { return }

    let changes = CellChanges(from: shownGrid, to: grid)
    let rows = changes.rows.map(Int32.init)
    if rows.count > 1 { segue_forbid_scrolling(rows, rows.count) }
    for row in pictureChanges.wipedRows {
      wredrawln(segue_window(), Int32(row), 1)
    }
    changes.put(with: TerminalColours(count: colours))

    if grid.cursor == nil { Curses.hideCursor() }
    let cursorRow = grid.cursor?.y ?? grid.height - 1
    let cursorColumn = grid.cursor?.x ?? 0
    wmove(segue_window(), Int32(cursorRow), Int32(cursorColumn))
    wrefresh(segue_window())
    send(pictureChanges.output, asFrame: wanted.keys.contains { $0.subject == .video })
    if grid.cursor != nil { Curses.showCursor() }

    shownGrid = grid
    shownColours = colours
  }

  /// They would otherwise be typed into the shell.
  private func takeLastAnswers() {
    let deadline = Clock.now + Self.secondsForLastAnswers
    while frames.awaitsAnswer(answers: keyboard.statusAnswers), Clock.now < deadline {
      _ = waitForInput([input], seconds: deadline - Clock.now)
      _ = readEvents()
    }
  }

  private func erasePictures() {
    send(pictures.show([:]).output)
  }

  private func send(_ output: [UInt8], asFrame: Bool) {
    guard asFrame, !output.isEmpty else { return send(output) }
    let start = Clock.now
    send(output + Escape.askForStatus.utf8)
    frames.noteQuestion(answers: keyboard.statusAnswers, writtenFrom: start, to: Clock.now)
  }

  private func send(_ text: String) {
    send(Array(text.utf8))
  }

  /// Writes past ncurses.
  private func send(_ bytes: [UInt8]) {
    guard !bytes.isEmpty else { return }
    do {
      try File.write(bytes, to: fileno(outputStream))
    } catch {
      // A terminal that has hung up shows it on `input` too, where its owner acts on it.
      Log.write("Cannot write to the terminal: \(error)")
    }
  }
}
