/// The songs to play. An entry's id, its position in the list and its position in the shuffled
/// order are three things.
package struct PlayQueue: Equatable, Sendable {
  /// Older picks stay in the queue as ordinary entries.
  private static let picksKept: Int = 300

  /// The order in which entries were arranged, which turning shuffle off returns to.
  package private(set) var listed: EntryList
  package private(set) var shuffled: EntryList?
  /// The entry that is playing, or that would play first.
  package var current: EntryID?
  /// The id that the next new entry gets. None is given out twice.
  package private(set) var nextID: EntryID
  /// The entries that Segue has chosen.
  package private(set) var picks: [EntryID: Pick]
  private var isShuffledByAlbum: Bool

  package init(
    listed: EntryList = EntryList(),
    shuffled: EntryList? = nil,
    current: EntryID? = nil,
    nextID: EntryID = EntryID(rawValue: 1),
    picks: [EntryID: Pick] = [:],
    isShuffledByAlbum: Bool = false
  ) {
    self.listed = listed
    self.shuffled = shuffled
    self.current = current
    self.nextID = nextID
    self.picks = picks
    self.isShuffledByAlbum = isShuffledByAlbum
  }

  /// The order that will play, which is also the one shown.
  package private(set) var order: EntryList {
    get { shuffled ?? listed }
    set {
      if isShuffled {
        shuffled = newValue
      } else {
        listed = newValue
      }
    }
  }

  package var count: Int { listed.count }
  package var isEmpty: Bool { listed.isEmpty }
  package var isShuffled: Bool { shuffled != nil }
  package var currentPosition: Int? { current.flatMap(order.position(of:)) }
  package var currentEntry: Entry? { currentPosition.map { order[$0] } }

  package var shuffleMode: ShuffleMode {
    guard isShuffled else { return .off }
    return isShuffledByAlbum ? .albums : .songs
  }

  /// Those that come after the current entry.
  package var picksAhead: [EntryID: Pick] {
    guard let here = currentPosition else { return [:] }
    return picks.filter { pick in
      guard let position = order.position(of: pick.key) else { return false }
      return position > here
    }
  }

  package func contains(_ id: EntryID) -> Bool {
    listed.position(of: id) != nil
  }

  /// Starts over with `songs`. Without a `start`, a shuffled queue begins anywhere.
  package mutating func replace(
    with songs: [SongID], startingAt start: Int?, using random: inout some RandomNumberGenerator
  ) {
    listed = EntryList(makeEntries(songs))
    picks = [:]
    current = start.flatMap { listed[safe: $0]?.id }
    if isShuffled { shuffle(using: &random) }
    if current == nil { current = order.first?.id }
  }

  /// In a shuffled queue the new entries come last too, in random order.
  package mutating func append(_ songs: [SongID], using random: inout some RandomNumberGenerator) {
    let entries = makeEntries(songs)
    let end = count
    listed.insert(entries, at: end)
    shuffled?.insert(entries.shuffled(using: &random), at: end)
    if current == nil { current = order[safe: end]?.id }
  }

  /// Puts songs after the current entry in both orders, or first if there is none.
  package mutating func playNext(_ songs: [SongID]) {
    let entries = makeEntries(songs)
    listed.insert(entries, after: current)
    shuffled?.insert(entries, after: current)
    if current == nil { current = entries.first?.id }
  }

  /// Puts picks after the current entry, or last if there is none. They keep their order in a
  /// shuffled queue too. Gives the first.
  @discardableResult
  package mutating func add(_ new: [Pick], next: Bool) -> EntryID? {
    let entries = makeEntries(new.map(\.song))
    if next, current != nil {
      listed.insert(entries, after: current)
      shuffled?.insert(entries, after: current)
    } else {
      let end = count
      listed.insert(entries, at: end)
      shuffled?.insert(entries, at: end)
    }
    if current == nil { current = entries.first?.id }
    for (entry, pick) in zip(entries, new) { picks[entry.id] = pick }
    for oldest in picks.keys.sorted().dropLast(Self.picksKept) { picks[oldest] = nil }
    return entries.first?.id
  }

  /// Removing the current entry makes the first one left after it current, if there is one.
  package mutating func remove(_ ids: Set<EntryID>) {
    if let entry = currentEntry, ids.contains(entry.id) {
      current = walk(.forward, wraps: false).first { !ids.contains($0.id) }?.id
    }
    listed.remove(ids)
    shuffled?.remove(ids)
    picks = picks.filter { !ids.contains($0.key) }
  }

  /// Puts several songs in the place of each entry of one, in both orders. The first of them keeps
  /// the entry's id.
  package mutating func expand(_ songs: [SongID: [SongID]]) {
    var expansions: [EntryID: [Entry]] = [:]
    for entry in listed.entries {
      guard let parts = songs[entry.song], let first = parts.first else { continue }
      expansions[entry.id] = [Entry(id: entry.id, song: first)] + makeEntries(Array(parts[1...]))
    }
    guard !expansions.isEmpty else { return }
    func expanded(_ list: EntryList) -> EntryList {
      EntryList(list.entries.flatMap { expansions[$0.id] ?? [$0] })
    }
    listed = expanded(listed)
    shuffled = shuffled.map(expanded)
  }

  /// Shuffle stays on if it was.
  package mutating func clear() {
    self = PlayQueue(
      shuffled: isShuffled ? EntryList() : nil, nextID: nextID, isShuffledByAlbum: isShuffledByAlbum
    )
  }

  /// Moves entries within the order that is shown.
  package mutating func move(_ ids: Set<EntryID>, to position: Int) {
    order.move(ids, to: position)
  }

  package mutating func nudge(_ ids: Set<EntryID>, down: Bool) {
    order.nudge(ids, down: down)
  }

  /// Puts the current entry first and the others after it in random order.
  package mutating func shuffle(using random: inout some RandomNumberGenerator) {
    var entries = listed.entries.shuffled(using: &random)
    if let index = entries.firstIndex(where: { $0.id == current }) { entries.swapAt(0, index) }
    shuffled = EntryList(entries)
    isShuffledByAlbum = false
  }

  /// Puts albums last, in random order but for the current entry's, which leads them. They must be
  /// made of the queue's own entries.
  package mutating func shuffle(albums: [[Entry]], using random: inout some RandomNumberGenerator) {
    var albums = albums.shuffled(using: &random)
    let playing = albums.firstIndex { album in album.contains { $0.id == current } }
    if let playing { albums.swapAt(0, playing) }
    let entries = Array(albums.joined())
    var arranged = entries.count == count ? EntryList() : order
    if !arranged.isEmpty { arranged.remove(Set(entries.map(\.id))) }
    arranged.insert(entries, at: arranged.count)
    shuffled = arranged
    isShuffledByAlbum = true
  }

  /// Shuffle stays on for what comes later.
  package mutating func followListedOrder() {
    if isShuffled { shuffled = listed }
  }

  package mutating func unshuffle() {
    shuffled = nil
    isShuffledByAlbum = false
  }

  /// Goes back to an earlier arrangement. A current entry that is in both stays current.
  package mutating func restore(_ earlier: PlayQueue) {
    var restored = earlier
    restored.nextID = max(earlier.nextID, nextID)
    if let current, earlier.contains(current) { restored.current = current }
    self = restored
  }

  private mutating func makeEntries(_ songs: [SongID]) -> [Entry] {
    songs.map { song in
      defer { nextID = EntryID(rawValue: nextID.rawValue + 1) }
      return Entry(id: nextID, song: song)
    }
  }
}

extension EntryList {
  /// Without such an entry, the new ones come first.
  fileprivate mutating func insert(_ new: [Entry], after id: EntryID?) {
    guard let id, let position = position(of: id) else { return insert(new, at: 0) }
    insert(new, at: position + 1)
  }
}
