import SegueCore
import SegueScreens
import Testing

@testable import SegueTerminal

/// The events for some input, in which "^" stands for ESC, after which the terminal falls silent.
private func events(_ text: String, inPiecesOf size: Int = .max / 2) -> [Event] {
  var (splitter, reader) = (InputSplitter(), InputReader())
  let bytes = Array(text.replacing("^", with: "\u{1B}").utf8)
  let pieces = bytes.chunks(of: size).flatMap { splitter.split($0) } + splitter.giveUp()
  return pieces.flatMap { reader.events(for: $0) }
}

private func keys(_ names: String) throws -> [Event] {
  try names.split(separator: " ").map { .key(try Key(named: String($0))) }
}

@Test(arguments: [
  ("é火\r\u{7F}\u{12}", "é 火 enter backspace ctrl-r"), ("^", "esc"), ("^^", "esc esc"),
  ("^^j", "esc alt-j"),
  ("^[A^OA^[1~^[7~^[15~^OP^[Z", "up up home home f5 f1 shift-tab"),
  ("^Op^Oq^Oy^Ok^Om^Oo^Oj^OM", "0 1 9 + - / * enter"),
  ("^n^N^é^\u{7F}", "alt-n alt-N alt-é alt-backspace"),
  ("^[1;3D^^[D^[3;3~", "alt-left alt-left alt-delete"),
  ("^]", "alt-]"), ("^[", "alt-["), ("^P", "alt-P"), ("^]0;cut off^[A", "up"),
  ("^[12\u{03}", "ctrl-c"),
])
func keysAreReadAsTerminalsSendThem(text: String, names: String) throws {
  #expect(events(text) == (try keys(names)))
}

@Test(arguments: [
  "^]10;rgb:aaaa/bbbb/cccc\u{07}", "^]52;c;" + String(repeating: "q", count: 5000) + "^\\",
  "^]lTitle ё q^\\",
  "^P>|xterm(379)^\\", "^P1$r0\u{07}q^\\", "^_Gi=31;OK^\\", "^Xq^\\", "^[>41;379;0c", "^[?2004;1$y",
  "^[12;40R", "^[I",
  "^[1;5A", "^[113;5u", "^[ q", "^[" + String(repeating: "1;", count: 5000) + "q", "^[[A",
  "^[M\"qq", "^Oa", "^O5q",
])
func anUnknownSequenceIsSwallowedWholeHoweverItIsSplit(sequence: String) throws {
  for size in [1, 2, 3, 100_000] {
    #expect(events("j\(sequence)k", inPiecesOf: size) == (try keys("j k")))
  }
}

@Test(arguments: [
  ("rgb:ffff/ffff/dddd\u{07}", true), ("rgb:f/f/f^\\", true),
  ("rgba:0000/0000/1111/ffff\u{07}", false),
  ("rgba:eeee/eeee/eeee/0000^", true),
])
func theBackgroundIsReadInEachSpelling(answer: String, isLight: Bool) {
  #expect(events("^]11;" + answer) == [.background(isLight: isLight)])
}

@Test func pastesAndMouseReportsAreWholeEvents() {
  let wanted: [Event] = [
    .paste("q\u{1B}[20x\u{1B}"), .mouse(Mouse(.press, x: 299, y: 4)),
    .mouse(Mouse(.release, x: 0, y: 0)),
    .mouse(Mouse(.press, x: 80, y: 0)),
  ]
  #expect(events("^[200~q^[20x^^[201~^[<0;300;5M^[<0;1;1m^[M q!", inPiecesOf: 1) == wanted)
}
