/// One version of the library's layout, as the steps that make it from the version before. A new
/// library goes through them all. The steps of a released format never change.
struct Format: Sendable {
  typealias Step = @Sendable (Database) throws -> Void

  /// A format's number is its position here, from 1.
  static let all: [Format] = [.one, .two]

  let steps: [Step]

  static func sql(_ script: String) -> Step {
    { try $0.execute(script) }
  }
}
