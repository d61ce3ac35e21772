/// How URLs are fetched.
package struct NetworkOptions: Equatable, Sendable {
  package var cache: CacheMode = .stream
  /// The most that the stream cache may hold.
  package var cacheBytes: Int = 1_000_000_000
  /// How often a dropped connection is tried again.
  package var retries: Int = 5
  /// How long a connection may bring nothing before it counts as dropped.
  package var stallSeconds: Double = 10

  package init() {}
}
