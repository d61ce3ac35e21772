import SegueCore

/// The program that is on the bus: Segue itself, or one that plays through SegueKit.
package struct MPRISHost: Sendable {
  package static let segue: MPRISHost = MPRISHost(name: "Segue", isSegue: true)

  private static let longestBusSuffix: Int = 100

  /// What the desktop calls it.
  let name: String
  /// Only Segue has a queue to step through or open files into, and can be told to quit.
  let isSegue: Bool

  package static func embedding(named name: String) -> MPRISHost {
    MPRISHost(name: name, isSegue: false)
  }

  /// A bus name has only ASCII letters, digits and underscores, and no digit at its start.
  var busSuffix: String {
    let plain = name.lowercased().utf8.filter(\.isASCIILetterOrDigit).drop(while: \.isASCIIDigit)
    return String(latin1: plain.prefix(Self.longestBusSuffix)).nonEmpty ?? "player"
  }
}
