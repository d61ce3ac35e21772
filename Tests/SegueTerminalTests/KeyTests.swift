import SegueCore
import SegueScreens
import Testing

struct KeyTests {
  private static let sentKeys: [(text: String, names: String)] = [
    ("é火\r\u{7F}\u{12}", "é 火 enter backspace ctrl-r"),
    ("^", "esc"),
    ("^^", "esc esc"),
    ("^^j", "esc alt-j"),
    ("^[A^OA^[1~^[7~^[15~^OP^[Z", "up up home home f5 f1 shift-tab"),
    ("^Op^Oq^Oy^Ok^Om^Oo^Oj^OM", "0 1 9 + - / * enter"),
    ("^n^N^é^\u{7F}", "alt-n alt-N alt-é alt-backspace"),
    ("^[1;3D^^[D^[3;3~", "alt-left alt-left alt-delete"),
    ("^]", "alt-]"),
    ("^[", "alt-["),
    ("^P", "alt-P"),
    ("^]0;cut off^[A", "up"),
    ("^[12\u{03}", "ctrl-c"),
  ]

  private static let unknownSequences: [String] = [
    // Strings
    "^]10;rgb:aaaa/bbbb/cccc\u{07}",
    "^]52;c;" + String(repeating: "q", count: 5000) + "^\\",
    "^]lTitle ё q^\\", "^P>|xterm(379)^\\", "^P1$r0\u{07}q^\\", "^_Gi=31;OK^\\", "^Xq^\\",
    // Answers and reports
    "^[>41;379;0c", "^[?2004;1$y", "^[12;40R", "^[I", "^[M\"qq",
    // Keys that mean nothing here
    "^[1;5A", "^[113;5u", "^[[A", "^Oa", "^O5q",
    // Others
    "^[ q",
    "^[" + String(repeating: "1;", count: 5000) + "q",
  ]

  private func keys(named names: String) throws -> [Event] {
    try names.split(separator: " ").map { .key(try Key(named: String($0))) }
  }

  @Test(arguments: sentKeys)
  func keysAreReadAsTerminalsSendThem(text: String, names: String) throws {
    let wanted = try keys(named: names)
    #expect(TypedInput(text).events == wanted)
  }

  @Test(arguments: unknownSequences)
  func anUnknownSequenceIsSwallowedWholeHoweverItIsSplit(sequence: String) throws {
    let wanted = try keys(named: "j k")
    for size in [1, 2, 3, 100_000] {
      #expect(TypedInput("j\(sequence)k", bytesPerRead: size).events == wanted)
    }
  }
}
