import SegueCore

/// Some cells that a picture is to be laid over.
package struct PicturePlace: Hashable, Sendable {
  package enum Subject: Hashable, Sendable {
    case cover(CoverID)
    /// That of the playing song.
    case video
  }

  /// What the cells hold. ncurses never clears it in passing, as it does blanks.
  static let filler: Unicode.Scalar = "\u{A0}"

  package let subject: Subject
  package let rect: Rect

  package init(_ subject: Subject, in rect: Rect) {
    self.subject = subject
    self.rect = rect
  }
}
