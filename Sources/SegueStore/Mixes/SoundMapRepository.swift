import SegueCore

/// The library's `SoundMap`, and each analysed song's point on it.
///
/// Nothing is kept in memory. Reading all points takes less time than a mix may.
package struct SoundMapRepository {
  /// Up to this many songs, every new one changes the map. From then on it is fitted again each
  /// time that they have grown by a quarter, so that all fittings cost as much as five.
  private static let fewSongs: Int = 1000
  /// About as many as it is fitted to.
  private static let sampleSize: Int = 4000

  let database: Database

  package func count() throws -> Int {
    try database.number("SELECT sum(songs) FROM sound_points")
  }

  package func isEmpty() throws -> Bool {
    try !database.exists("SELECT 1 FROM sound_points WHERE songs > 0")
  }

  package func point(of song: SongID) throws -> SoundPoint? {
    try page(of: song)[song]
  }

  /// For each target, the `count` songs that are nearest to it and wanted, the nearest first.
  package func nearest(
    to targets: [SoundPoint], count: Int, where isWanted: (SongID) throws -> Bool
  ) throws -> [[SongID]] {
    var leaders = targets.map { _ in Leaders(limit: count) }
    try database.forEachRow("SELECT page, points FROM sound_points") { row in
      let page = PointPage(row["page"], bytes: row["points"])
      for song in page.songs {
        guard let point = page[song] else { continue }
        for index in targets.indices {
          let likeness = point.likeness(to: targets[index])
          guard likeness > leaders[index].threshold else { continue }
          guard try isWanted(song) else { break }
          leaders[index].add(song, likeness: likeness)
        }
      }
    }
    return leaders.map { $0.ranked.map(\.song) }
  }

  /// Their descriptions must be stored already.
  func place(_ songs: [(SongID, SoundDescription)]) throws {
    guard !songs.isEmpty else { return }
    let total = try count() + songs.count
    guard total > Self.fewSongs, let stored = try storedMap() else { return try fit() }
    let hasOutgrownMap = total >= stored.songs + stored.songs / 4
    guard !hasOutgrownMap else { return try fit() }
    for (song, description) in songs {
      try set(stored.map.point(for: description), of: song)
    }
  }

  func remove(_ song: SongID) throws {
    try set(nil, of: song)
  }

  private func storedMap() throws -> (map: SoundMap, songs: Int)? {
    let sql = "SELECT map, songs FROM sound_map WHERE version = ?"
    let maps = try database.rows(sql, AnalysisKind.sound.version) { row in
      SoundMap(bytes: row["map"]).map { (map: $0, songs: row["songs"] as Int) }
    }
    return maps.first ?? nil
  }

  private func fit() throws {
    let stride = try database.number("SELECT count(*) FROM sound_analyses") / Self.sampleSize + 1
    var sample: [SoundDescription] = []
    var count = 0
    try forEachDescription { _, description in
      if count.isMultiple(of: stride) { sample.append(description) }
      count += 1
    }
    let map = SoundMap(fitting: sample)
    try database.run("DELETE FROM sound_map")
    try database.run(
      "INSERT INTO sound_map VALUES (?, ?, ?)", AnalysisKind.sound.version, count, map.bytes)
    try database.run("DELETE FROM sound_points")
    var page = PointPage(0)
    try forEachDescription { song, description in
      let number = PointPage.number(of: song)
      if number != page.number { try store(exchange(&page, with: PointPage(number))) }
      page[song] = map.point(for: description)
    }
    try store(page)
  }

  /// In the order of their ids.
  private func forEachDescription(_ body: (SongID, SoundDescription) throws -> Void) throws {
    let sql = "SELECT song_id, description FROM sound_analyses WHERE version = ? ORDER BY 1"
    try database.forEachRow(sql, AnalysisKind.sound.version) { row in
      guard let description = SoundDescription(bytes: row["description"]) else { return }
      try body(row["song_id"], description)
    }
  }

  private func set(_ point: SoundPoint?, of song: SongID) throws {
    var page = try page(of: song)
    page[song] = point
    try store(page)
  }

  private func page(of song: SongID) throws -> PointPage {
    let number = PointPage.number(of: song)
    let bytes: [UInt8]? = try database.value(
      "SELECT points FROM sound_points WHERE page = ?", number)
    return PointPage(number, bytes: bytes ?? [])
  }

  private func store(_ page: PointPage) throws {
    try database.run(
      "INSERT OR REPLACE INTO sound_points VALUES (?, ?, ?)", page.number, page.count, page.bytes)
  }
}

/// The best songs so far.
private struct Leaders {
  private let limit: Int
  private(set) var ranked: [(song: SongID, likeness: Double)] = []
  /// What a song must beat to be among them.
  private(set) var threshold: Double = -.infinity

  init(limit: Int) {
    self.limit = limit
  }

  mutating func add(_ song: SongID, likeness: Double) {
    ranked.insert((song, likeness), at: ranked.partitionPoint { $0.likeness < likeness })
    if ranked.count > limit { ranked.removeLast() }
    if ranked.count == limit, let last = ranked.last { threshold = last.likeness }
  }
}
