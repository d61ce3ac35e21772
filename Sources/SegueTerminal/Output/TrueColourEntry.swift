import CNcurses
import Glibc
import SegueCore

/// The terminal's own terminfo entry, with every colour from 256 on taken as red, green and blue.
///
/// Most terminals have true colour and an entry that does not say so, and ncurses sends only what
/// an entry offers. The layout is that of term(5).
struct TrueColourEntry {
  private static let magicForLongNumbers: Int = 0o1036
  private static let absent: Int = -1
  private static let redGreenAndBlue: String =
    "%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%d"

  private var bytes: [UInt8] = []

  /// As TERMINFO takes it.
  var text: String {
    "hex:" + bytes.map { String($0, radix: 16).padded(to: 2, with: "0") }.joined()
  }

  /// From the entry that `setupterm` has loaded.
  init(named name: String) {
    let flags = Self.names(segue_flag_names()).map { tigetflag($0) > 0 ? 1 : 0 }
    let numbers = Self.names(segue_number_names()).map(Self.number)
    var offsets: [Int] = []
    var table: [UInt8] = []
    for string in Self.names(segue_string_names()).map(Self.string) {
      offsets.append(string == nil ? Self.absent : table.count)
      table += string.map { $0 + [0] } ?? []
    }
    let names = Array(name.utf8) + [0]

    let sizes = [names.count, flags.count, numbers.count, offsets.count, table.count]
    append([Self.magicForLongNumbers] + sizes, as: Int16.self)
    bytes += names
    append(flags, as: Int8.self)
    append(numbers, as: Int32.self)
    append(offsets, as: Int16.self)
    bytes += table
    appendExtendedFlag("RGB")
  }

  /// Without RGB, ncurses would make a table of all sixteen million colours.
  private mutating func appendExtendedFlag(_ name: String) {
    let table = Array(name.utf8) + [0]
    let countsOfFlagsNumbersAndStrings = [1, 0, 0]
    let offsetsOfNames = [0]
    append(countsOfFlagsNumbersAndStrings + [offsetsOfNames.count, table.count], as: Int16.self)
    append([1], as: Int8.self)
    append(offsetsOfNames, as: Int16.self)
    bytes += table
  }

  /// Numbers of more than a byte start at an even offset.
  private mutating func append<Number: FixedWidthInteger>(_ values: [Int], as _: Number.Type) {
    if Number.bitWidth > 8, !bytes.count.isMultiple(of: 2) { bytes.append(0) }
    for value in values {
      withUnsafeBytes(of: Number(truncatingIfNeeded: value).littleEndian) { bytes += $0 }
    }
  }

  private static func names(_ list: UnsafePointer<UnsafePointer<CChar>?>) -> [String] {
    let pointers = sequence(first: list) { $0 + 1 }.lazy.map(\.pointee).prefix { $0 != nil }
    return pointers.compactMap(\.self).map { String(cString: $0) }
  }

  private static func number(named name: String) -> Int {
    name == "colors" ? TerminalColours.trueCount : max(absent, Int(tigetnum(name)))
  }

  private static func string(named name: String) -> [UInt8]? {
    guard let pointer = tigetstr(name), Int(bitPattern: pointer) != absent else { return nil }
    let own = UnsafeRawBufferPointer(start: pointer, count: strlen(pointer))
    guard let layer = ["setaf": 38, "setab": 48][name] else { return Array(own) }
    let direct = "\u{1B}[\(layer);2;\(redGreenAndBlue)m"
    return Array("%?%p1%{256}%<%t".utf8) + own + Array("%e\(direct)%;".utf8)
  }
}
