import SegueCore
import TestSupport
import Testing

@testable import SegueServices

@Suite struct AlbumShuffleTests {
  private func firstSongs(ofAlbumsIn songs: [SongID]) throws -> [Int] {
    try songs.map(\.rawValue).chunks(of: 4).map { album in
      let first = try #require(album.first)
      #expect(first % 4 == 1)
      #expect(Array(album) == Array(first..<first + 4))
      return first
    }
  }

  @Test func albumsAreWholeAndInOrderAndThePlayingOneLeads() throws {
    var orders: Set<[Int]> = []
    for seed in 1...10 as ClosedRange<UInt64> {
      let player = PaperPlayer(seed: seed)
      try player.request(.play(PaperPlayer.songIDs.reversed(), start: 10))
      try player.control(.shuffle(.albums))
      let order = try firstSongs(ofAlbumsIn: player.queuedSongs)
      #expect(order.first == 9)
      #expect(player.song == 10)
      orders.insert(order)

      try player.control(.shuffle(nil))
      #expect(player.queuedSongs == PaperPlayer.songIDs.reversed())
    }
    #expect(orders.count > 4)
  }

  @Test func aNewQueueStartsWithAnyAlbumsFirstSongAndAdditionsComeLast() throws {
    var openers: Set<SongID?> = []
    for seed in 1...10 as ClosedRange<UInt64> {
      let player = PaperPlayer(seed: seed)
      try player.control(.shuffle(.albums))
      try player.request(.play((1...12).songIDs, start: nil))
      #expect(player.song == player.queuedSongs.first)
      openers.insert(player.song)

      try player.request(.add((13...20).songIDs.reversed(), next: false))
      #expect(try Set(firstSongs(ofAlbumsIn: player.queuedSongs).suffix(2)) == [13, 17])
      #expect(player.status.shuffleMode == .albums)
    }
    #expect(openers == [1, 5, 9])
  }

  @Test func anAlbumDrawnAtRandomKeepsItsOrderWhileSongsAreShuffled() throws {
    let player = try PaperPlayer(playing: [20])
    try player.control(.shuffle(.songs))
    try player.request(.playAlbum((1...12).songIDs))
    #expect(player.queuedSongs == (1...12).songIDs)
    #expect(player.upcomingEntries == player.state.queue.order.dropFirst().map(\.id))
    #expect(player.status.shuffleMode == .songs)
  }

  @Test func aMixKeepsItsOrderInAShuffledQueue() throws {
    let player = try PaperPlayer(playing: [1, 2, 3])
    try player.control(.shuffle(.songs))
    let mix = Mix(picks: (11...18).songIDs.map { Pick($0, reason: "Fits") }, basis: .sound)
    try player.request(.mix(mix, startsIfSilent: true))
    #expect(Array(player.queuedSongs.prefix(9)) == [1] + (11...18).songIDs)
    #expect(player.song == 1)
  }
}
