import SegueCore

/// The points of a run of song ids, side by side, with zeros for a song that has none. A row for
/// each song would make reading them most of a mix's time.
struct PointPage {
  /// So many fill one of SQLite's pages.
  private static let slotCount: Int = 126
  private static let size: Int = slotCount * SoundPoint.dimensions

  let number: Int
  private(set) var bytes: [UInt8]

  /// Bytes of a wrong length are an empty page.
  init(_ number: Int, bytes: [UInt8] = []) {
    self.number = number
    self.bytes = bytes.count == Self.size ? bytes : Array(repeating: 0, count: Self.size)
  }

  static func number(of song: SongID) -> Int { song.rawValue / slotCount }

  var count: Int { songs.count { self[$0] != nil } }

  var songs: LazyMapSequence<Range<Int>, SongID> {
    (number * Self.slotCount..<(number + 1) * Self.slotCount).lazy.map(SongID.init(rawValue:))
  }

  subscript(song: SongID) -> SoundPoint? {
    get {
      bytes.withUnsafeBytes { SoundPoint(bytes: .init(rebasing: $0[Self.slot(of: song)])) }
    }
    set {
      let slot = Self.slot(of: song)
      bytes.replaceSubrange(slot, with: newValue?.bytes ?? slot.map { _ in 0 })
    }
  }

  private static func slot(of song: SongID) -> Range<Int> {
    let start = song.rawValue % slotCount * SoundPoint.dimensions
    return start..<(start + SoundPoint.dimensions)
  }
}
