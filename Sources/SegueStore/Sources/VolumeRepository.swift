import SegueCore

package struct VolumeRepository {
  let database: Database

  package func all(below root: FilePath) throws -> [Volume] {
    let sql = "SELECT * FROM volumes WHERE \(Subtree.holds("path")) ORDER BY path"
    return try database.rows(sql, Subtree(root)) { row in
      let kind = Volume.Kind(rawValue: row["kind"]) ?? .mountPoint
      return Volume(path: row["path"], kind: kind, problem: row["problem"])
    }
  }

  package func replace(_ old: [Volume], with new: [Volume]) throws {
    for volume in old {
      try database.run("DELETE FROM volumes WHERE path = ?", volume.path)
    }
    for volume in new {
      try database.run(
        "INSERT OR REPLACE INTO volumes VALUES (?, ?, ?)",
        volume.path, volume.kind.rawValue, volume.problem)
    }
  }
}
