import SegueCore
import SegueSystem

/// Work on files that takes long enough to show progress, and can be cancelled.
protocol Job: AnyObject, Sendable {
  var lane: Lane { get }

  /// Does the work on a thread of its own, advancing `control` as it goes.
  func run(_ control: JobControl) throws

  /// Called on the runner's thread, so it must not block. After `stalled` it may be called again.
  func end(_ ending: JobEnding)

  /// Whether the listener is shown this part of its work.
  func shows(_ work: Progress.Work) -> Bool

  /// How many seconds it may get nowhere before it counts as stalled. Nil for no limit.
  func patience(during work: Progress.Work) -> Double?
}

extension Job {
  func shows(_ work: Progress.Work) -> Bool { true }
  func patience(during work: Progress.Work) -> Double? { nil }
}

/// The jobs of one lane run in turn, and those of different lanes side by side. So one that is
/// stuck on a mount holds up only its own lane. Progress is shown in this order.
enum Lane: Hashable, Comparable, Sendable {
  /// Songs that are in no source are copied in the lane of `unsaved`.
  case copies(from: SourceID)
  case scans(of: SourceID)
  case tagWrites
  case analysis
}

enum JobEnding: Equatable, Sendable {
  case finished
  case cancelled
  case failed(Failure)
  /// It is getting nowhere, or the job before it is. It is left to go on if it can.
  case stalled

  init(_ result: Result<Void, any Error>) {
    guard case .failure(let error) = result else {
      self = .finished
      return
    }
    let failure = Failure(error)
    self = failure.kind == .cancelled ? .cancelled : .failed(failure)
  }
}
