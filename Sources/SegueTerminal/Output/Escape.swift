/// The escape sequences that are sent past ncurses, which has no calls for them.
enum Escape {
  static let markPastes: String = "\u{1B}[?2004h"
  static let stopMarkingPastes: String = "\u{1B}[?2004l"
  /// Clicks and drags, in the form that has no limit on the column.
  static let reportMouse: String = "\u{1B}[?1002h\u{1B}[?1006h"
  static let stopReportingMouse: String = "\u{1B}[?1002l\u{1B}[?1006l"

  static let askForBackground: String = "\u{1B}]11;?\u{07}"
  static let askForFeatures: String = "\u{1B}[c"
  static let askForName: String = "\u{1B}[>q"
  static let askForStatus: String = "\u{1B}[5n"
  /// Without its ESC.
  static let statusAnswer: String = "[0n"

  /// It sets a colour and asks what is set. A terminal without true colour has rounded it.
  static let askForTrueColour: String =
    "\u{1B}[38;2;\(trialColour.map(String.init).joined(separator: ";"))m\u{1B}P$qm\u{1B}\\\(resetStyle)"
  static let trialColour: [Int] = [11, 22, 33]

  /// It offers a picture of one pixel, which is not shown.
  static let askForKittyPictures: String =
    "\u{1B}_Gi=\(kittyQuestionID),s=1,v=1,a=q,t=d,f=24;AAAA\u{1B}\\"
  static let kittyQuestionID: Int = 1

  /// The cursor's colours are saved and restored with it.
  static let saveCursor: String = "\u{1B}7"
  static let restoreCursor: String = "\u{1B}8"
  static let resetStyle: String = "\u{1B}[0m"

  static func deleteKittyPicture(_ id: Int) -> String {
    "\u{1B}_Ga=d,d=I,i=\(id),q=2\u{1B}\\"
  }

  /// Both count from 0.
  static func moveCursor(row: Int, column: Int) -> String {
    "\u{1B}[\(row + 1);\(column + 1)H"
  }
}
