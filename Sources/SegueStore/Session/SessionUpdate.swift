import SegueCore

/// The part of the session that has changed: of the queue all or nothing, and some settings.
package struct SessionUpdate: Sendable {
  /// The setting that counts the updates, and so tells which of two is the later.
  private static let numberKey: String = "session.number"

  package var queue: PlayQueue?
  package var settings: [String: String]

  package init(queue: PlayQueue? = nil, settings: [String: String] = [:]) {
    self.queue = queue
    self.settings = settings
  }

  package var number: Int {
    get { settings[Self.numberKey].flatMap { Int($0) } ?? 0 }
    set { settings[Self.numberKey] = String(newValue) }
  }

  package func followed(by later: SessionUpdate) -> SessionUpdate {
    SessionUpdate(
      queue: later.queue ?? queue,
      settings: settings.merging(later.settings) { _, latest in latest })
  }
}
