import SegueCore
import TestSupport
import Testing

@Suite struct QueueTests {
  private func queue(_ songs: [SongID], startingAt start: Int = 0) -> PlayQueue {
    var queue = PlayQueue()
    var random = SeededRandom(seed: 1)
    queue.replace(with: songs, startingAt: start, using: &random)
    return queue
  }

  @Test func anEditOfAHugeQueueMakesOnlyAFewPagesAnew() {
    var queue = queue((1...100_000).songIDs)
    let before = Set(queue.listed.pages.map(ObjectIdentifier.init))
    let old = queue
    queue.move([50_000], to: 3)
    let after = Set(queue.listed.pages.map(ObjectIdentifier.init))
    #expect(queue != old)
    #expect(after.subtracting(before).count <= 3)
  }

  @Test func aWalkWrapsOnlyWhenAsked() {
    let queue = queue([10, 20, 30], startingAt: 1)
    #expect(queue.walk(.forward, wraps: false).map(\.song) == [30])
    #expect(queue.walk(.backward, wraps: false).map(\.song) == [10])
    #expect(queue.walk(.forward, wraps: true).map(\.song) == [30, 10, 20])
    #expect(queue.walk(.backward, wraps: true).map(\.song) == [10, 30, 20])
  }

  @Test(arguments: [false, true])
  func withoutACurrentEntryAWalkStartsFromAnEnd(wraps: Bool) {
    var queue = queue([10, 20, 30])
    queue.current = nil
    #expect(queue.walk(.forward, wraps: wraps).map(\.song) == [10, 20, 30])
    #expect(queue.walk(.backward, wraps: wraps).map(\.song) == [30, 20, 10])
    #expect(PlayQueue().walk(.forward, wraps: wraps).isEmpty)
  }

  @Test func nudgedEntriesMoveByOneUntilTheyMeetAnEnd() {
    var queue = queue([10, 20, 30, 40, 50])
    queue.nudge([1, 2, 4], down: false)
    #expect(queue.order.map(\.song) == [10, 20, 40, 30, 50])
    queue.nudge([1, 2, 5], down: true)
    #expect(queue.order.map(\.song) == [40, 10, 20, 30, 50])
  }

  @Test(arguments: [true, false])
  func nudgingScatteredEntriesMakesOnlyTheirPagesAnew(down: Bool) {
    let size = EntryList.pageSize
    let before = queue((1...20 * size).songIDs).order
    // Inside a page, and on either side of the edge between two.
    let positions = [3, 7 * size - 1, 7 * size, 19 * size + 5]
    var after = before
    after.nudge(Set(positions.map { before[$0].id }), down: down)

    let step = down ? 1 : -1
    #expect(positions.map { after[$0 + step] } == positions.map { before[$0] })
    #expect(Set(after) == Set(before))
    #expect(zip(before.pages, after.pages).count { $0 !== $1 } == 4)
  }

  @Test func restoringGivesNoIDOutTwice() {
    var queue = queue([10])
    let earlier = queue
    queue.playNext([20])
    queue.restore(earlier)
    queue.playNext([30])
    #expect(queue.order.map(\.id) == [1, 3])
  }

  @Test func aPositionBeyondTheListIsNamedInTheError() {
    let list = queue([10, 20]).order
    #expect(throws: Failure("It has 2 entries, so there is no position 3")) {
      try EntryChoice.position(3).ids(in: list, of: "It")
    }
    #expect(throws: Failure("It has 2 entries, so there is no position 7")) {
      try EntryChoice.position(1).ids(in: list, of: "It", movingTo: 7)
    }
  }

  @Test(arguments: 1...12 as ClosedRange<UInt64>)
  func theQueueBehavesLikeASimpleModel(seed: UInt64) {
    var model = ModelledQueue(seed: seed)
    for _ in 0..<60 {
      model.makeRandomEdit()
      model.expectAgreement()
    }
  }
}

/// A queue, and beside it the same queue as two plain arrays.
private struct ModelledQueue {
  private enum Edit: CaseIterable {
    case append, playNext, remove, move, shuffle, unshuffle, jump
  }

  private var random: SeededRandom
  private var queue: PlayQueue = PlayQueue()
  private var listed: [Entry] = []
  private var shuffled: [Entry]?
  private var current: EntryID?

  init(seed: UInt64) {
    random = SeededRandom(seed: seed)
  }

  private var order: [Entry] { shuffled ?? listed }

  func expectAgreement() {
    #expect(queue.listed.entries == listed)
    #expect(Array(queue.order) == order)
    #expect(queue.current == current)
    #expect(queue.currentPosition == order.firstIndex { $0.id == current })
  }

  mutating func makeRandomEdit() {
    switch pick(Edit.allCases) {
    case .append: append(newEntries())
    case .playNext: playNext(newEntries())
    case .remove: remove(someEntries())
    case .move: move(someEntries())
    case .shuffle: shuffle()
    case .unshuffle:
      queue.unshuffle()
      shuffled = nil
    case .jump:
      current = someEntries().min()
      queue.current = current
    }
  }

  private mutating func append(_ new: [Entry]) {
    let end = listed.count
    queue.append(new.map(\.song), using: &random)
    let added = queue.order.suffix(new.count)
    #expect(Set(added) == Set(new))
    listed += new
    shuffled? += added
    current = current ?? order[end].id
  }

  private mutating func playNext(_ new: [Entry]) {
    queue.playNext(new.map(\.song))
    listed = inserting(new, afterCurrentIn: listed)
    shuffled = shuffled.map { inserting(new, afterCurrentIn: $0) }
    current = current ?? new[0].id
  }

  private mutating func remove(_ ids: Set<EntryID>) {
    queue.remove(ids)
    let fromCurrent = order.drop { $0.id != current }
    current = fromCurrent.first { !ids.contains($0.id) }?.id
    listed.removeAll { ids.contains($0.id) }
    shuffled?.removeAll { ids.contains($0.id) }
  }

  private mutating func move(_ ids: Set<EntryID>) {
    let position = Int.random(in: 0...listed.count, using: &random)
    queue.move(ids, to: position)
    let moved = order.filter { ids.contains($0.id) }
    var arranged = order.filter { !ids.contains($0.id) }
    arranged.insert(contentsOf: moved, at: min(position, arranged.count))
    if shuffled == nil {
      listed = arranged
    } else {
      shuffled = arranged
    }
  }

  private mutating func shuffle() {
    queue.shuffle(using: &random)
    #expect(Set(queue.order) == Set(listed))
    #expect(current == nil || queue.order.first?.id == current)
    shuffled = queue.order.entries
  }

  private func inserting(_ new: [Entry], afterCurrentIn list: [Entry]) -> [Entry] {
    guard let index = list.firstIndex(where: { $0.id == current }) else { return new + list }
    return list[...index] + new + list[(index + 1)...]
  }

  /// The largest counts, here and below, span more than a page.
  private mutating func newEntries() -> [Entry] {
    let count = pick([1, 3, 700])
    let ids = (queue.nextID.rawValue...).prefix(count).entryIDs
    return ids.map { Entry(id: $0, song: pick([1, 2, 3, 4, 5])) }
  }

  private mutating func someEntries() -> Set<EntryID> {
    let count = pick([1, 5, 600])
    return Set(listed.shuffled(using: &random).prefix(count).map(\.id))
  }

  private mutating func pick<Choice>(_ choices: [Choice]) -> Choice {
    choices[Int.random(in: choices.indices, using: &random)]
  }
}
