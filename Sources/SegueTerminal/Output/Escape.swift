/// The escape sequences that are sent past ncurses, which has no calls for them.
enum Escape {
  static let markPastes: String = "\u{1B}[?2004h"
  static let stopMarkingPastes: String = "\u{1B}[?2004l"
  /// Clicks and drags, in the form that has no limit on the column.
  static let reportMouse: String = "\u{1B}[?1002h\u{1B}[?1006h"
  static let stopReportingMouse: String = "\u{1B}[?1002l\u{1B}[?1006l"

  static let askForBackground: String = "\u{1B}]11;?\u{07}"
  static let askForFeatures: String = "\u{1B}[c"

  /// The cursor's colours are saved and restored with it.
  static let saveCursor: String = "\u{1B}7"
  static let restoreCursor: String = "\u{1B}8"
  static let resetStyle: String = "\u{1B}[0m"
  static let deleteKittyPictures: String = "\u{1B}_Ga=d,d=A,q=2\u{1B}\\"

  /// Both count from 0.
  static func moveCursor(row: Int, column: Int) -> String {
    "\u{1B}[\(row + 1);\(column + 1)H"
  }
}
