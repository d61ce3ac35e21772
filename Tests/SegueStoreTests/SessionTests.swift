import SegueCore
import TestSupport
import Testing

@testable import SegueStore

@Test func aStoredQueueComesBackWithBothItsOrders() throws {
  let test = try TestLibrary()
  var queue = PlayQueue()
  var random = SeededRandom(seed: 1)
  queue.replace(with: (1...2000).map(SongID.init(rawValue:)), startingAt: 7, using: &random)
  let pages = try test.library.write { try $0.session.save(queue, over: StoredPages()) }

  queue.shuffle(using: &random)
  queue.remove([EntryID(rawValue: 3), EntryID(rawValue: 1500)])
  try test.library.write { try $0.session.save(queue, over: pages) }

  #expect(try test.library.read { try $0.session.loadQueue().queue } == queue)
}

@Test func aStoredQueueKeepsItsPicksAndItsAlbumShuffle() throws {
  let test = try TestLibrary()
  var queue = PlayQueue()
  var random = SeededRandom(seed: 1)
  var own = Pick(2, reason: "Sounds like Été")
  own.isByAutoplay = true
  queue.add([Pick(1, reason: "Where the mix begins"), own], next: false)
  queue.shuffle(albums: queue.listed.map { [$0] }, using: &random)
  _ = try test.library.write { try $0.session.save(queue, over: StoredPages()) }
  #expect(try test.library.read { try $0.session.loadQueue().queue } == queue)
}

@Test func entriesAreSortedIntoAlbumsInAndOutsideTheLibrary() throws {
  func song(_ path: FilePath, album: String?, track: Int, isInLibrary: Bool = true) -> Song {
    var song = newSong(path, Tags(title: "T\(track)", artists: ["A"], album: album))
    song.tags.set(String(track), for: .track)
    song.membership = isInLibrary ? .library : .outside
    return song
  }
  let test = try TestLibrary()
  let ids = try test.store([
    song("/m/x/b.mp3", album: "X", track: 1), song("/m/x/a.mp3", album: "X", track: 2),
    song("/o/p/1.mp3", album: "Hits", track: 1, isInLibrary: false),
    song("/o/p/2.mp3", album: "Hits", track: 2, isInLibrary: false),
    song("/o/q/1.mp3", album: "Hits", track: 1, isInLibrary: false),
    song("/m/1.mp3", album: nil, track: 1), song("/m/2.mp3", album: nil, track: 2),
  ])
  let queued = ids.reversed() + ids.prefix(2)
  let entries = queued.enumerated().map { Entry(id: EntryID(rawValue: $0), song: $1) }
  let albums = try test.library.read { try $0.songs.albums(of: entries) }
  let indices = albums.map { $0.compactMap { ids.firstIndex(of: $0.song) } }
  #expect(indices.sorted { $0[0] < $1[0] } == [[0, 1], [0, 1], [2, 3], [4], [5], [6]])
}
