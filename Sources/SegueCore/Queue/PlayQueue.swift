package enum RepeatMode: String, CaseIterable, Sendable {
  case off, all, one
}

/// The songs to play. An entry's id, its place in the list and its place in the shuffled order are three things.
package struct PlayQueue: Equatable, Sendable {
  /// The order in which entries were arranged, which turning shuffle off returns to.
  package private(set) var listed: EntryList
  package private(set) var shuffled: EntryList?
  /// The id of the entry that is playing, or that would play first.
  package var current: Int?
  package private(set) var nextID: Int

  package init(
    listed: EntryList = EntryList(), shuffled: EntryList? = nil, current: Int? = nil,
    nextID: Int = 1
  ) {
    self.listed = listed
    self.shuffled = shuffled
    self.current = current
    self.nextID = nextID
  }
}

extension PlayQueue {
  /// The order that will play, which is also the one shown.
  package var order: EntryList { shuffled ?? listed }
  package var count: Int { listed.count }
  package var isShuffled: Bool { shuffled != nil }
  package var currentPosition: Int? { current.flatMap(order.position(of:)) }
  package var currentEntry: Entry? { currentPosition.map { order[$0] } }

  /// Starts over with `songs`. Without a `start`, a shuffled queue begins anywhere.
  package mutating func replace(
    with songs: [Int], startingAt start: Int?, using random: inout some RandomNumberGenerator
  ) {
    listed = EntryList(makeEntries(songs))
    current = start.flatMap { listed[safe: $0]?.id }
    if isShuffled { shuffle(using: &random) }
    if current == nil { current = order.first?.id }
  }

  package mutating func append(_ songs: [Int], using random: inout some RandomNumberGenerator) {
    let entries = makeEntries(songs)
    listed.insert(entries, at: count)
    if let end = shuffled?.count { shuffled?.insert(entries.shuffled(using: &random), at: end) }
    if current == nil { current = order[safe: count - entries.count]?.id }
  }

  package mutating func playNext(_ songs: [Int]) {
    let entries = makeEntries(songs)
    if let order = shuffled { shuffled?.insert(entries, at: Self.place(after: current, in: order)) }
    listed.insert(entries, at: Self.place(after: current, in: listed))
    if current == nil { current = entries.first?.id }
  }

  /// Removing the current entry makes the first one left after it current, if there is one.
  package mutating func remove(_ ids: Set<Int>) {
    if let current, ids.contains(current), let position = currentPosition {
      self.current = order[position...].first { !ids.contains($0.id) }?.id
    }
    listed.remove(ids)
    shuffled?.remove(ids)
  }

  package mutating func clear() {
    self = PlayQueue(shuffled: isShuffled ? EntryList() : nil, nextID: nextID)
  }

  /// Moves entries within the order that is shown.
  package mutating func move(_ ids: Set<Int>, to position: Int) {
    if isShuffled { shuffled?.move(ids, to: position) } else { listed.move(ids, to: position) }
  }

  package mutating func nudge(_ ids: Set<Int>, down: Bool) {
    if isShuffled { shuffled?.nudge(ids, down: down) } else { listed.nudge(ids, down: down) }
  }

  /// Puts the current entry first and the others after it in random order.
  package mutating func shuffle(using random: inout some RandomNumberGenerator) {
    var entries = listed.entries.shuffled(using: &random)
    if let index = entries.firstIndex(where: { $0.id == current }) { entries.swapAt(0, index) }
    shuffled = EntryList(entries)
  }

  package mutating func unshuffle() { shuffled = nil }

  /// Goes back to an earlier arrangement. Ids are never given out twice, and a current entry that is in both stays.
  package mutating func restore(_ earlier: PlayQueue) {
    let (playing, unused) = (current, nextID)
    self = earlier
    nextID = max(nextID, unused)
    if let playing, listed.position(of: playing) != nil { current = playing }
  }

  /// Each entry once, going forward or back from the current one. With `wraps` it ends on the current one.
  package func entries(step: Int, wraps: Bool) -> some Sequence<Entry> {
    let (order, start) = (order, currentPosition ?? (step > 0 ? -1 : count))
    let steps = wraps ? count : step > 0 ? count - 1 - start : start
    return (0..<steps).lazy.map { order[(start + ($0 + 1) * step + order.count) % order.count] }
  }

  private static func place(after id: Int?, in list: EntryList) -> Int {
    id.flatMap(list.position(of:)).map { $0 + 1 } ?? 0
  }

  private mutating func makeEntries(_ songs: [Int]) -> [Entry] {
    defer { nextID += songs.count }
    return zip(nextID..., songs).map { Entry(id: $0, song: $1) }
  }
}
