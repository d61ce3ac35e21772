/// What a mix goes by.
package enum MixBasis: Equatable, Sendable {
  case sound
  /// Tags stand in for the sound, for a reason.
  case tags(Lack)

  package enum Lack: Sendable {
    case analysisIsUnderWay
    case notAnalysed
    case outsideLibrary
    case unreadable
  }

  package var text: String {
    switch self {
    case .sound: "by sound"
    case .tags(.analysisIsUnderWay): "by tags until the analysis is done"
    case .tags(.notAnalysed): "by tags, as the sound is not analysed"
    case .tags(.outsideLibrary): "by tags, as only the library's songs are analysed"
    case .tags(.unreadable): "by tags, as the sound could not be analysed"
    }
  }
}
