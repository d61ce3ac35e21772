import SegueCore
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

@Test func eachCountedPlayIsLogged() throws {
  let test = try TestLibrary()
  let id = try test.store([newSong("/m/a.mp3", Tags(title: "A"))])[0]
  for _ in 1...3 {
    try test.library.write { try $0.songs.countPlay(of: id) }
  }
  let logged: [SongID] = try test.library.read { try $0.column("SELECT song_id FROM listens") }
  #expect(logged == [id, id, id])
  #expect(try test.song(id)?.plays == 3)
}
