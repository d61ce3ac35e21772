import SegueCore

/// Saves what a scan reads, so that each song keeps its id through retags and moves.
package struct ImportRepository {
  let database: Database

  /// Each group is some files of one folder.
  package func save(_ groups: [[FileReading]], in source: SourceID) throws -> ImportCounts {
    var batch = ImportBatch(
      database: database,
      source: source,
      mayAnyBeMissing: try database.exists("SELECT 1 FROM assets WHERE missing"),
      claimed: Set(groups.joined().compactMap(\.movedAsset)))
    for group in groups {
      // In a first import, this saves looking for each file.
      let paths = group.lazy.map(\.path)
      let isAnyKnown = try database.exists(
        "SELECT 1 FROM assets WHERE location BETWEEN ? AND ?", paths.min(), paths.max())
      for reading in group {
        try batch.add(reading, mayBeKnown: isAnyKnown)
      }
    }
    try SongWriter(database).store(batch.drafts)
    return batch.counts
  }
}
