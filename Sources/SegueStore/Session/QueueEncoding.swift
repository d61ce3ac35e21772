import SegueCore

extension EntryList.Page {
  private static let numberSize: Int = 8

  /// Pairs of an entry's id and its song's, as 64-bit little-endian numbers.
  var stored: [UInt8] {
    var numbers: [Int] = []
    numbers.reserveCapacity(entries.count * 2)
    for entry in entries {
      numbers.append(entry.id.rawValue.littleEndian)
      numbers.append(entry.song.rawValue.littleEndian)
    }
    return numbers.withUnsafeBytes { [UInt8]($0) }
  }

  convenience init(stored bytes: [UInt8]) {
    let entries = bytes.withUnsafeBytes { raw in
      func number(_ index: Int) -> Int {
        Int(littleEndian: raw.loadUnaligned(fromByteOffset: index * Self.numberSize, as: Int.self))
      }
      return (0..<raw.count / Self.numberSize / 2).map { pair in
        Entry(id: EntryID(rawValue: number(pair * 2)), song: SongID(rawValue: number(pair * 2 + 1)))
      }
    }
    self.init(entries)
  }
}

extension [EntryID: Pick] {
  /// A line for each: the entry, its song, "autoplay" or "mix", and the reason, between tabs.
  var stored: String {
    let lines = map { entry, pick in
      let origin = pick.isByAutoplay ? "autoplay" : "mix"
      return "\(entry)\t\(pick.song)\t\(origin)\t\(pick.reason.withoutControls)"
    }
    return lines.joined(separator: "\n")
  }

  init(stored text: String) {
    self.init()
    for line in text.split(separator: "\n") {
      let fields = line.split(separator: "\t")
      guard fields.count == 4, let entry = Int(fields[0]), let song = Int(fields[1]) else {
        continue
      }
      var pick = Pick(SongID(rawValue: song), reason: String(fields[3]))
      pick.isByAutoplay = fields[2] == "autoplay"
      self[EntryID(rawValue: entry)] = pick
    }
  }
}
