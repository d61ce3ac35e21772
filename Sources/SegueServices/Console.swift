/// Whoever asked for a command, and how to reach them while it runs.
package struct Console: Sendable {
  package var wantsJSON: Bool = false
  /// Whether a command should return only when its jobs are done. The screen shows them instead.
  package var waits: Bool = true
  package var write: @Sendable (String) throws -> Void = { _ in }
  package var warn: @Sendable (String) -> Void = { _ in }
  /// Shows a line that replaces the last such line.
  package var showProgress: @Sendable (String) -> Void = { _ in }
  package var hasLeft: @Sendable () -> Bool = { false }

  package init() {}
}
