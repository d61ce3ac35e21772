import SegueCore

/// Why tags were not written.
extension Failure {
  static let unwritableFormat: Failure = Failure(
    "Tags cannot be written to this format", kind: .unsupported)

  static let tooManyEntries: Failure = Failure(
    "Its tags have more than the limit of \(Wording.number(Limits.tagEntries)) parts",
    kind: .unsupported)

  static func tooLarge(_ format: String) -> Failure {
    overLimit("Its \(format)", bytes: Limits.tagBytes)
  }

  static func damaged(_ format: String) -> Failure {
    leftAlone(because: "Its \(format) is damaged", kind: .unsupported)
  }

  static func full(_ format: String) -> Failure {
    leftAlone(because: "Its \(format) has no room for more", kind: .unsupported)
  }

  static func leftAlone(because reason: String, kind: Kind = .other) -> Failure {
    Failure("\(reason), so the file was left as it was", kind: kind)
  }
}
