import SegueCore

/// Credits a batch of songs to their composers and works. One that is left without songs stays in
/// its table, and is not listed.
final class ComposerWriter {
  private let database: Database
  private var ids: [String: ComposerID] = [:]

  init(_ database: Database) {
    self.database = database
  }

  func release(_ song: SongID) throws {
    try database.run("DELETE FROM compositions WHERE song_id = ?", song)
  }

  func credit(_ draft: SongDraft) throws {
    let tags = draft.tags
    guard tags.value(of: .composer) != nil else { return }
    let names = tags.values(of: .composer)
    let sortName = names.count == 1 ? tags.value(of: .composerSort) : nil
    for composer in try names.map({ try id(ofComposer: $0, sortedAs: sortName) }).uniqued() {
      let work = try tags.work.map { try id(ofWork: $0, by: composer) }
      try database.run("INSERT INTO compositions VALUES (?, ?, ?)", composer, draft.id, work)
    }
  }

  /// The last song to be written says how the name is spelled.
  private func id(ofComposer name: String, sortedAs sortName: String?) throws -> ComposerID {
    if let known = ids[name] { return known }
    let sql = """
      INSERT INTO composers (identity, name, name_order) VALUES (?1, ?2, coalesce(?3, ?4))
      ON CONFLICT DO UPDATE SET name = ?2, name_order = coalesce(?3, name_order)
      RETURNING id
      """
    let statedOrder = sortName.map { FoldedText($0).sortKey }
    let number = try database.number(
      sql, Names.identity(name), name, statedOrder, FoldedText(name).sortKey)
    ids[name] = ComposerID(rawValue: number)
    return ComposerID(rawValue: number)
  }

  /// Labels punctuate the name of a work in many ways, so only its letters and digits count.
  private func id(ofWork name: String, by composer: ComposerID) throws -> WorkID {
    let sql = """
      INSERT INTO works (composer_id, name_key, name) VALUES (?1, ?2, ?3)
      ON CONFLICT DO UPDATE SET name = ?3
      RETURNING id
      """
    return WorkID(rawValue: try database.number(sql, composer, FoldedText(name).key, name))
  }
}
