import SegueCore

/// What Tab makes of the ways in which a word could go on.
struct Completion: Sendable {
  private static let mostChoices: Int = 200
  private static let mostLines: Int = 6

  /// The word, taken as far as all the candidates agree.
  let text: String
  /// Whether there was one candidate, and it is not a folder to go on into.
  let isFinal: Bool
  /// What to show the listener, if there is still a choice.
  private let choices: [String]

  /// Nil without candidates.
  init?(of typed: String, among candidates: [String]) {
    guard let first = candidates.first else { return nil }
    let common = candidates.reduce(first, Self.commonStart)
    // Candidates that matched in another case may agree on less than was typed.
    text = common.count >= typed.count ? common : typed
    isFinal = candidates.count == 1 && !first.hasSuffix("/")
    choices = candidates.count > 1 ? candidates.prefix(Self.mostChoices).map(Self.lastPart) : []
  }

  var hasChoices: Bool { !choices.isEmpty }

  /// The choices in a few lines, with none broken at a space of its own.
  func lines(width: Int, _ typesetter: Typesetter) -> [String] {
    guard hasChoices else { return [] }
    let unbreakable = choices.map { ($0 + " ").replacing(" ", with: "\u{A0}") }
    let lines = typesetter.wrap(unbreakable.joined(separator: " "), to: max(1, width))
    return Array(lines.prefix(Self.mostLines))
  }

  private static func commonStart(_ one: String, _ other: String) -> String {
    let length = zip(one, other).prefix { $0 == $1 }.count
    return String(one.prefix(length))
  }

  /// The name at the end of a path. A folder's keeps its slash.
  private static func lastPart(of path: String) -> String {
    guard let slash = path.dropLast().lastIndex(of: "/") else { return path }
    return String(path[slash...].dropFirst())
  }
}
