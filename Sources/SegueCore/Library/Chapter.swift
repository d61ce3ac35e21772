/// A named place in a song. It lasts until the next.
package struct Chapter: Equatable, Sendable {
  /// In seconds.
  package var start: Double
  package var title: String

  package init(start: Double, title: String) {
    self.start = start
    self.title = title
  }
}

/// A chapter with what its song tells of it.
package struct NumberedChapter: Equatable, Sendable, JSONConvertible {
  /// From 1.
  package let number: Int
  package let title: String
  package let start: Double
  package let end: Double?

  package var json: JSON {
    JSON(["number": number, "title": title, "start": start, "end": end])
  }
}

extension Song {
  /// A seek to a chapter may land a sample before it.
  private static let chapterToleranceSeconds: Double = 0.01

  package var numberedChapters: [NumberedChapter] { chapters.indices.map(numberedChapter) }

  /// Nil before the first chapter.
  package func chapter(at position: Double) -> NumberedChapter? {
    let begun = chapters.partitionPoint { $0.start > position + Self.chapterToleranceSeconds }
    return begun > 0 ? numberedChapter(at: begun - 1) : nil
  }

  private func numberedChapter(at index: Int) -> NumberedChapter {
    NumberedChapter(
      number: index + 1,
      title: chapters[index].title,
      start: chapters[index].start,
      end: chapters[safe: index + 1]?.start ?? audio.duration)
  }
}
