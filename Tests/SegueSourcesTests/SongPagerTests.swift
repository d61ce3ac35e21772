import SegueCore
import Testing

@testable import SegueSources

@Test func aServerOfMoreSongsThanTheLimitIsRefused() throws {
  try SongPager.requireWithinLimit(Limits.serverSongs)
  let failure = #expect(throws: Failure.self) {
    try SongPager.requireWithinLimit(Limits.serverSongs + 1)
  }
  #expect(failure?.message == "The server lists more than the limit of 2,000,000 songs")
}
