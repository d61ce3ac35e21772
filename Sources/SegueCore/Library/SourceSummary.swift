/// What a source's songs and files add up to.
package struct SourceSummary: Equatable, Sendable {
  /// How many things have a name in common.
  package struct Share: Equatable, Sendable {
    package let name: String
    package let count: Int

    package init(name: String, count: Int) {
      self.name = name
      self.count = count
    }
  }

  package var totals: Totals = Totals()
  package var albums: Int = 0
  package var artists: Int = 0
  /// The size of the audio files that have been read.
  package var bytes: Int = 0
  /// The songs of each format, the commonest first.
  package var formats: [Share] = []
  /// The files that were skipped for each reason, the commonest first.
  package var skipReasons: [Share] = []

  package init() {}
}
