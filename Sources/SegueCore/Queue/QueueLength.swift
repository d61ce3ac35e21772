/// How long a queue plays, in seconds. A song of unknown length counts for nothing.
package struct QueueLength: Equatable, Sendable {
  package var total: Double = 0
  /// Of the entries that follow the current one.
  package var toCome: Double = 0

  package init() {}
}
