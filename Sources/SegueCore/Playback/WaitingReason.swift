/// Why a song that should be playing is not heard.
package enum WaitingReason: Equatable, Sendable {
  case readingFile
  case connecting
  case buffering
  /// The whole file is fetched before it plays. Its size is nil if the server has not said.
  case downloading(bytes: Int, of: Int?)
  case retrying(attempt: Int, of: Int, cause: String)
  case deviceSuspended
  case noSoundServer(cause: String)
}

extension WaitingReason {
  /// The words of the status line and of `waiting_reason`.
  package var text: String {
    switch self {
    case .readingFile: "reading the file"
    case .connecting: "connecting"
    case .buffering: "buffering"
    case .downloading(let bytes, let total?): "downloading \(bytes * 100 / max(1, total))%"
    case .downloading(let bytes, nil): "downloading \(Wording.size(bytes))"
    case .retrying(let attempt, let limit, let cause): "retrying (\(attempt) of \(limit)): \(cause)"
    case .deviceSuspended: "The sound device is suspended"
    case .noSoundServer(let cause): cause
    }
  }
}
