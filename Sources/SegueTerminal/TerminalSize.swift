import CSystem
import SegueCore

package struct TerminalSize: Equatable, Sendable {
  /// For a terminal that does not tell.
  static let assumed: TerminalSize = TerminalSize(columns: 80, rows: 24, cell: nil)

  package let columns: Int
  package let rows: Int
  /// Nil if the terminal does not tell its size in pixels.
  package let cell: PixelSize?
}

extension TerminalSize {
  /// Nil if the terminal does not tell.
  init?(of descriptor: Int32) {
    var columns: Int32 = 0
    var rows: Int32 = 0
    var width: Int32 = 0
    var height: Int32 = 0
    guard segue_terminal_size(descriptor, &columns, &rows, &width, &height) else { return nil }
    let cell = PixelSize(width: Int(width / columns), height: max(1, Int(height / rows)))
    self.init(columns: Int(columns), rows: Int(rows), cell: cell.width > 0 ? cell : nil)
  }
}
