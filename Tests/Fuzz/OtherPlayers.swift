import SegueCore

@testable import SegueMedia

func parseAsRhythmbox(_ bytes: [UInt8]) throws {
  var reader = RhythmboxReader()
  try XMLReader.read(bytes) { try reader.take($0) }
  use(reader.belongings)
}

func parseAsITunes(_ bytes: [UInt8]) throws {
  var reader = ITunesReader()
  try XMLReader.read(bytes) { try reader.take($0) }
  use(try reader.finish())
}

func parseAsCmusCache(_ bytes: [UInt8]) throws {
  var belongings = Belongings()
  for song in try CmusCache.songs(in: bytes) { try belongings.add(song) }
  use(belongings)
}

/// No song may lead to the whole home folder being imported.
private func use(_ belongings: Belongings) {
  let home: FilePath = "/home/ana"
  let folders = MusicFolders(home: home).holding(belongings.songs.map(\.place))
  precondition(!folders.contains { $0.contains(home) })

  var sum = Tally()
  for song in belongings.songs { sum.add(song.tally) }
  precondition(sum.plays >= 0)
}
