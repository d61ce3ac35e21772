import SegueCore
import SegueStore
import SegueSystem
import ServicesTestSupport
import TestSupport
import Testing

@testable import SegueServices

/// Services with six real files imported, in two albums: "m/0/0.mp3" to "m/1/5.mp3".
private func servicesWithFiles(in scratch: Scratch) throws -> Services {
  for number in 0..<6 {
    let frames = [
      ("TIT2", "Song \(number)"), ("TPE1", "Artist \(number % 3)"), ("TALB", "Album \(number / 3)"),
    ]
    let tag = id3(version: 4, frames.map { name, text in (name, [3] + text.utf8) })
    try scratch.write(FilePath("m/\(number / 3)/\(number).mp3"), tag + silentMP3)
  }
  let services = try scratch.services()
  try services.run("import m")
  return services
}

extension Services {
  fileprivate func submit(_ line: String) throws -> Promise<Reply> {
    let reply = Promise<Reply>()
    submit(try command(line)) { reply.resolve($0.mapError { $0 }) }
    return reply
  }

  /// All that the lists show.
  fileprivate func state() throws -> [String] {
    let lists = ["songs", "albums", "artists", "genres", "playlists", "queue"].map { "list \($0)" }
    let playlists = try names("list playlists").map { "playlist show '\($0)'" }
    return try (lists + playlists + ["search song"]).map { try run($0) }
  }
}

/// Keeps the library's writer, as a long edit does, while `body` runs.
private func holdingWriter(of library: Library, _ body: () throws -> Void) throws {
  let isHeld = Promise<Void>()
  let mayLetGo = Promise<Void>()
  Thread.detach("long edit") {
    isHeld.resolve(
      Result {
        try library.write { _ in
          isHeld.resolve(.success(()))
          try mayLetGo.wait()
        }
      })
  }
  try isHeld.wait()
  defer { mayLetGo.resolve(.success(())) }
  try body()
}

private func randomEdit(using random: inout SeededRandom) -> String {
  let name = ["A", "B", "C"].randomElement(using: &random)!
  let other = ["A", "B", "C"].randomElement(using: &random)!
  let song = Int.random(in: 0..<6, using: &random)
  let path = "m/\(song / 3)/\(song).mp3"
  let edits = [
    "playlist create \(name)",
    "playlist delete \(name)",
    "playlist rename \(name) \(other)",
    "playlist duplicate \(name)",
    "playlist add \(name) \(path)",
    "playlist remove \(name) 1",
    "playlist move \(name) 1 2",
    "queue save \(name)",
    "favourite add \(path)",
    "remove \(path)",
    "enqueue \(path)",
    "queue remove 1",
    "edit \(path) --set artist=\(name) --set album=\(other)",
    "edit m/0 --set genre=\(name) --set year=1999",
    "edit \(path) --set title=\(name) --write",
  ]
  return edits.randomElement(using: &random)!
}

@Test(arguments: 1...4 as ClosedRange<UInt64>)
func anyRunOfEditsUndoneRestoresTheStart(seed: UInt64) throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  for line in ["playlist create A", "playlist add A m", "enqueue m/0"] {
    try services.run(line)
  }
  var random = SeededRandom(seed: seed)
  var states = [try services.state()]
  for _ in 0..<30 {
    // An edit that is refused, such as a second playlist A, is no step.
    guard (try? services.run(randomEdit(using: &random))) != nil else { continue }
    states.append(try services.state())
  }
  #expect(states.count > 10)

  for earlier in states.reversed().dropFirst() {
    try services.run("undo")
    try #require(try services.state() == earlier)
  }
  for later in states.dropFirst() {
    try services.run("redo")
    try #require(try services.state() == later)
  }
  #expect(try services.library.problems().isEmpty)
}

@Test func editsThroughSeveralConnectionsAtOnceLoseNothing() throws {
  let scratch = try Scratch()
  try servicesWithFiles(in: scratch).run("playlist create Mix")
  let results = try (0..<4).map { _ in
    let services = try scratch.services()
    let result = Promise<Void>()
    Thread.detach("editor") {
      result.resolve(Result { for _ in 0..<10 { try services.run("playlist add Mix m/0/0.mp3") } })
    }
    return result
  }
  for result in results { try result.wait() }
  #expect(try scratch.services().names("playlist show Mix").count == 40)
}

@Test func controlsAndQueueEditsOvertakeAnEditThatWaitsForTheWriter() throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  try services.run("enqueue m")

  var edit: Promise<Reply>?
  try holdingWriter(of: services.library) {
    edit = try services.submit("playlist create Slow")
    for line in ["volume 30", "pause", "queue remove 1", "queue move 1 2", "shuffle on"] {
      #expect(try services.submit(line).wait(seconds: 10) != nil, "\(line)")
    }
    // From a shell, too, where a command waits for its effect.
    try services.run("volume 20")
    #expect(try edit?.wait(seconds: 0) == nil)
  }
  let created = Outcome.playlist(.created("Slow", songs: 0, isSmart: false))
  #expect(try edit?.wait().content == .outcome(created))
}

@Test func undoWaitsForTheEditBeforeItAndTakesThatBack() throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  try services.run("enqueue m")

  var undo: Promise<Reply>?
  try holdingWriter(of: services.library) {
    _ = try services.submit("playlist create Slow")
    undo = try services.submit("undo")
  }
  #expect(try undo?.wait().message == "Undone: Created the playlist Slow")
  #expect(try services.names("list queue").count == 6)
}

@Test func undoTakesTheLastEditAskedForThoughAnEarlierOneEndsLater() throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  try services.run("enqueue m")

  var edit: Promise<Reply>?
  try holdingWriter(of: services.library) {
    edit = try services.submit("playlist create Slow")
    _ = try services.submit("queue clear")
    let undo = try services.submit("undo").wait(seconds: 10)
    #expect(undo?.message == "Undone: Cleared the queue")
    _ = try services.submit("queue remove 1").wait(seconds: 10)
  }
  _ = try edit?.wait()
  #expect(try services.run("undo") == "Undone: Removed 1 song from the queue")
  #expect(try services.run("undo") == "Undone: Created the playlist Slow")
}

@Test func aWriteSparesTheFileThatHasTakenAMissingSongsName() throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  try FileSystem.rename(scratch.path / "m/0/1.mp3", to: scratch.path / "m/0/0.mp3")
  try services.run("sync")
  try #require(try services.names("search is:missing") == ["Song 0"])

  let failure = #expect(throws: Failure.self) {
    try services.run("edit m/0 --set genre=Ska --write")
  }
  #expect(failure?.message.hasSuffix("Another song's file has taken its name") == true)
  #expect(try services.names("search genre:ska").sorted() == ["Song 1", "Song 2"])
}

@Test func anEditMadeWhileItsFileIsWrittenOutlastsTheWrite() throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  let file = scratch.path / "m/0/0.mp3"
  let unwritten = try FileSystem.contents(of: file, limit: 1 << 20)

  let write = try services.library.write { database in
    let write = try services.submit("edit m/0/0.mp3 --set genre=Ska --set title=New --write")
    while try FileSystem.contents(of: file, limit: 1 << 20) == unwritten {
      try #require(try write.wait(seconds: 0.01) == nil)
    }
    let song = try #require(try database.songs.songs(at: .file(file)).first)
    try database.tagEdits.apply([TagPatch(song: song.id, edits: [.genre: "Dub"])])
    return write
  }
  _ = try write.wait()
  #expect(try services.names("search genre:dub") == ["New"])
}

@Test func aCancelledUndoCanBeAskedForAgain() throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  try services.run("edit m/0 --set genre=Ska --write")
  let earlierWrite = HeldJob(in: .tagWrites)
  services.jobs.start(earlierWrite)

  var abandoned = Console()
  abandoned.hasLeft = { true }
  #expect(throws: Failure.cancelled) { try services.run(.undo, console: abandoned) }
  #expect(try services.names("search genre:ska").count == 3)

  earlierWrite.release()
  try services.run("undo")
  #expect(try services.names("search genre:ska").isEmpty)
}

@Test func aPlaylistChosenByIdIsFoundAfterARenameAndRefusedOnceDeleted() throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  for line in ["playlist create A", "playlist add A m"] { try services.run(line) }
  let id = try services.library.read { try $0.playlists.chosen(.named("A")).id }
  let removal = Command.playlist(.remove(.id(id), .position(1)))
  for line in ["playlist rename A B", "playlist create A"] { try services.run(line) }

  let reply = try services.run(removal, console: Console())
  #expect(reply.content == .outcome(.playlist(.removed(songs: 1, from: "B"))))

  try services.run("playlist delete B")
  #expect(throws: Failure.self) { try services.run(removal, console: Console()) }
}

@Test(arguments: [
  ("favourite add m/0", ChangeSet.favourites),
  ("playlist create A", .playlists),
  ("edit m/0 --set genre=Ska", .songs),
  ("offline add m/0", .offlineCopies),
])
func anEditTellsOnlyWhatItChanged(line: String, expected: ChangeSet) throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  let told = Monitor(ChangeSet())
  let subscription = services.notices.subscribe { notice in
    guard case .libraryChanged(let changes) = notice else { return }
    told.withLock { $0.formUnion(changes) }
  }
  defer { withExtendedLifetime(subscription) {} }

  try services.run(line)
  #expect(told.current == expected)
}

@Test func aFileThatCannotBeWrittenSparesTheOthersWhichCanBeUndone() throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  FileSystem.remove(scratch.path / "m/0/1.mp3")

  let failure = #expect(throws: Failure.self) {
    try services.run("edit m/0 --set genre=Ska --write")
  }
  #expect(failure?.message.contains("1.mp3") == true)
  #expect(try services.names("search genre:ska").sorted() == ["Song 0", "Song 2"])

  try services.run("undo")
  #expect(try services.names("search genre:ska").isEmpty)
}

@Test func undoingATitleEditKeepsAGenreThatAnotherProgramHasChangedSince() throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  try services.run("edit m/0/0.mp3 --set title=New")
  let frames = [("TIT2", "Song 0"), ("TPE1", "Artist 0"), ("TCON", "Dub")]
  try scratch.write("m/0/0.mp3", id3(version: 4, frames.map { ($0, [3] + $1.utf8) }) + silentMP3)
  try services.run("sync")
  #expect(try services.names("search genre:dub") == ["New"])

  try services.run("undo")
  #expect(try services.names("search genre:dub") == ["Song 0"])
}

@Test(arguments: [true, false])
func anUndoThatFailsIsTriedOnceMoreAndThenBlocksNothing(fileReturns: Bool) throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  try services.run("playlist create A")
  try services.run("edit m/0/0.mp3 --set genre=Ska --write")
  try FileSystem.rename(scratch.path / "m/0", to: scratch.path / "away")

  let first = #expect(throws: Failure.self) { try services.run("undo") }
  #expect(first?.message.hasSuffix("The next undo tries once more.") == true)
  if fileReturns {
    try FileSystem.rename(scratch.path / "away", to: scratch.path / "m/0")
    try services.run("undo")
  } else {
    let second = #expect(throws: Failure.self) { try services.run("undo") }
    #expect(second?.message.hasSuffix("the next undo goes past it.") == true)
  }
  #expect(try services.names("search genre:ska").isEmpty == fileReturns)
  #expect(try services.run("undo") == "Undone: Created the playlist A")
}

@Test func undoReachesBackAsFarAsItsLimit() throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  for _ in 0...200 { try services.run("enqueue m/0/0.mp3") }
  for _ in 0..<200 { try services.run("undo") }
  #expect(throws: Failure("There is nothing to undo")) { try services.run("undo") }
  #expect(try services.names("list queue").count == 1)
}

@Test func aQueueEditIsOnDiskWhenItIsConfirmedThoughTheWriterIsBusy() throws {
  let scratch = try Scratch()
  let services = try servicesWithFiles(in: scratch)
  try services.run("enqueue m")
  // It reads what a player would find after a crash.
  func stored(_ line: String) throws -> [String] { try scratch.services(as: .guest).names(line) }

  try holdingWriter(of: services.library) {
    _ = try services.submit("queue remove 1").wait()
    #expect(try stored("list queue").count == 5)
    try services.run("queue remove 1")
    try services.run("volume 20")
    #expect(try stored("list queue").count == 4)
    #expect(try stored("status --format {volume}") == ["20"])
  }
  try services.queue.keeper.flush()
  #expect(!FileSystem.exists(services.library.path.appending("-session")))
  #expect(try stored("list queue").count == 4)
}
