import SegueCore
import SegueStore

/// Follows the volumes that one scan touches: which there are, and which of them are away.
struct VolumeSurvey {
  private let catalog: FolderCatalog
  private let targets: [FilePath]
  /// As earlier scans left them.
  private let known: [Volume]
  private var awayAtStart: [Volume] = []

  private var library: Library { catalog.library }

  init(of targets: [FilePath], through catalog: FolderCatalog) throws {
    self.catalog = catalog
    self.targets = targets
    let all = try catalog.library.read { try $0.volumes.all(below: catalog.source.path) }
    known = all.filter { volume in
      targets.contains { $0.contains(volume.path) || volume.path.contains($0) }
    }
    awayAtStart = try knownThatAreAway()
  }

  func isAnyAway() throws -> Bool {
    try !awayAtStart.isEmpty || !knownThatAreAway().isEmpty
  }

  /// Stores the volumes as they are after the listing. One counts as away if it was so at any time,
  /// since it may have come or gone meanwhile.
  func conclude(listed: [Volume]) throws -> (away: [Volume], hasChanged: Bool) {
    var volumes: [FilePath: Volume] = [:]
    // The listing says nothing of one that it began inside of.
    for volume in known where !targets.contains(where: { $0.contains(volume.path) }) {
      volumes[volume.path] = Volume(path: volume.path, kind: volume.kind)
    }
    // Only what has songs is worth waiting for.
    for volume in try listed + knownThatAreAway() + awayAtStart {
      if try !volume.isAway || hasSongs(at: volume.path) { volumes[volume.path] = volume }
    }

    let all = volumes.values.sorted { $0.path < $1.path }
    let away = all.filter(\.isAway)
    if all != known { try library.write { try $0.volumes.replace(known, with: all) } }
    return (away, hasChanged: away != known.filter(\.isAway))
  }

  private func knownThatAreAway() throws -> [Volume] {
    try known.map { volume in
      Volume(path: volume.path, kind: volume.kind, problem: try catalog.problem(of: volume))
    }.filter(\.isAway)
  }

  private func hasSongs(at path: FilePath) throws -> Bool {
    try library.read { try $0.assets.hasImported(below: path) }
  }
}
