import CNcurses
import Glibc
import SegueCore
import SegueScreens
import SegueSystem

/// An ncurses screen on a terminal that another process has handed over.
///
/// ncurses has global state, so there is at most one at a time, and it belongs to one thread.
package final class Terminal {
  package let isUnicode: Bool
  /// How many colours there are; 0 when none are to be used.
  package let colours: Int
  package private(set) var size: TerminalSize = .assumed

  private let inputStream: UnsafeMutablePointer<FILE>
  private let outputStream: UnsafeMutablePointer<FILE>
  private let screen: OpaquePointer
  private let usesMouse: Bool
  private var keyboard: Keyboard = Keyboard()
  private var shownGrid: CellGrid?
  private var shownPicture: RenderedPicture?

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
    Curses.sendFramesWhole()
    colours = environment["NO_COLOR"] == nil ? Curses.startColours() : 0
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
    erasePicture()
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
    erasePicture()
    clearok(segue_window(), true)
    shownGrid = nil
  }

  // MARK: Input

  /// The descriptor to wait on.
  package var input: Int32 { fileno(inputStream) }

  /// The seconds until `readEvents` is due though nothing more has come: a lone ESC then turns out
  /// to be a key.
  package var inputPatience: Double? { keyboard.deadline.map { $0 - Clock.now } }

  /// Whether it has said that it can draw sixel pictures.
  package var hasSixel: Bool { keyboard.hasSixel }

  /// All that has been typed so far. It does not wait.
  package func readEvents() -> [Event] {
    keyboard.read(from: input)
  }

  /// Asks for the terminal's background and for what it can draw. The answers, if any, come among
  /// the keys.
  package func askAboutItself() {
    send(Escape.askForBackground + Escape.askForFeatures)
  }

  // MARK: Output

  /// Sends what differs from the last drawing. The picture is laid over it if it is the one that
  /// the grid asks for.
  package func draw(_ grid: CellGrid, picture offered: RenderedPicture?) {
    let picture = offered?.request == grid.picture ? offered : nil
    let isPictureNew = picture != shownPicture
    guard grid != shownGrid || isPictureNew else { return }

    let changes = CellChanges(from: shownGrid, to: grid)
    let rows = changes.rows.map(Int32.init)
    if rows.count > 1 { segue_forbid_scrolling(rows, rows.count) }
    if isPictureNew, let covered = shownPicture?.request.rect {
      erasePicture()
      wredrawln(segue_window(), Int32(covered.y), Int32(covered.height))
    }
    changes.put(with: TerminalColours(count: colours))

    if grid.cursor == nil { Curses.hideCursor() }
    let cursorRow = grid.cursor?.y ?? grid.height - 1
    let cursorColumn = grid.cursor?.x ?? 0
    wmove(segue_window(), Int32(cursorRow), Int32(cursorColumn))
    wrefresh(segue_window())
    if isPictureNew, let picture { send(picture.output) }
    if grid.cursor != nil { Curses.showCursor() }

    shownGrid = grid
    shownPicture = picture
  }

  private func erasePicture() {
    if let shownPicture { send(shownPicture.eraser) }
    shownPicture = nil
  }

  /// Writes past ncurses.
  private func send(_ text: String) {
    do {
      try File.write(Array(text.utf8), to: fileno(outputStream))
    } catch {
      // A terminal that has hung up shows it on `input` too, where its owner acts on it.
      Log.write("Cannot write to the terminal: \(error)")
    }
  }
}
