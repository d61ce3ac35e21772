/// How a song on the web is fetched and kept.
package enum CacheMode: String, CaseIterable, Sendable {
  /// It plays as it arrives, and is cached.
  case stream
  /// It is cached whole before it plays.
  case download
  /// It plays as it arrives, and is not kept.
  case off
}
