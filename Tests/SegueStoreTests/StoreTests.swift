import SegueCore
import SegueSystem
import TestSupport
import Testing

@testable import SegueStore

@Test func aMigrationBacksTheLibraryUpFirstAndAFailedOneChangesNothing() throws {
  let scratch = try Scratch()
  let path = scratch.path / "library.sqlite"
  try Library(path: path).write { try $0.session.set(["volume": "40"]) }
  #expect(throws: Failure.self) {
    try Library(path: path, migrations: Migrations.all + ["DELETE FROM settings; NONSENSE"])
  }
  #expect(try Library(path: path).read { try $0.session.settings() } == ["volume": "40"])
  let migrated = try Library(path: path, migrations: Migrations.all + ["DELETE FROM settings"])
  #expect(try migrated.read { try $0.session.settings() }.isEmpty)
  let backup = try Library(
    path: scratch.path / FilePath("backups/format-\(Migrations.all.count).sqlite"))
  #expect(try backup.read { try $0.session.settings() } == ["volume": "40"])
}

@Test func aStoredQueueComesBackWithBothItsOrders() throws {
  let scratch = try Scratch()
  let library = try Library(path: scratch.path / "library.sqlite")
  var (queue, random) = (PlayQueue(), SeededRandom(seed: 1))
  queue.replace(with: Array(1...2000), startingAt: 7, using: &random)
  let pages = try library.write { try $0.session.save(queue, over: StoredPages()) }
  queue.shuffle(using: &random)
  queue.remove([3, 1500])
  try library.write { try $0.session.save(queue, over: pages) }
  #expect(try library.read { try $0.session.loadQueue().queue } == queue)
}
