import SegueCore
import SegueSystem

/// Lists folders for a walk that goes depth first, in the order of names. Once a listing has been
/// slow, other threads list the folders that the walk will come to next.
final class FolderLister: Sendable {
  private struct Listing {
    let children: Result<[FileSystem.Child], Failure>
    let count: Int
    /// The folders in it that a walk goes into.
    let folders: [FilePath]
    /// How long the file system took for a request.
    let seconds: Double
  }

  private enum Order {
    case list(FilePath)
    case stop
  }

  private struct State {
    /// Folders that the walk will come to and nobody is listing yet. The next comes last.
    var expected: [FilePath] = []
    var inFlight: Set<FilePath> = []
    var ready: [FilePath: Listing] = [:]
    /// How many entries those listings hold.
    var readyCount: Int = 0
    var hasCrew: Bool = false
    var isStopped: Bool = false

    /// A walk goes through siblings one after another, so they stay together.
    mutating func expect(_ siblings: [FilePath]) {
      guard let first = siblings.first else { return }
      let place = expected.partitionPoint { $0.isWalked(before: first) }
      expected.insert(contentsOf: siblings.reversed(), at: place)
    }
  }

  /// How far the other threads may get ahead of the walk, in entries.
  private static let mostReady: Int = 20_000
  /// About so many entries come in one answer of a network file system.
  private static let entriesPerRequest: Int = 64

  private let watcher: FolderWatcher?
  private let state: Monitor<State> = Monitor(State())

  /// `watcher` is told of each folder before it is listed.
  init(watcher: FolderWatcher?) {
    self.watcher = watcher
  }

  /// What is in a folder, with the stamps of its files.
  func children(of folder: FilePath) throws -> [FileSystem.Child] {
    if let listing = takeListing(of: folder) { return try listing.children.get() }
    let listing = list(folder)
    let needsCrew = state.update { state in
      state.expect(listing.folders)
      let isWorthIt = listing.seconds >= Pace.nearSeconds && state.expected.count > 1
      guard isWorthIt, !state.hasCrew else { return false }
      state.hasCrew = true
      return true
    }
    if needsCrew { _ = Crew("listing") { self.listAhead() } }
    return try listing.children.get()
  }

  /// Ends the other threads.
  func stop() {
    state.update { $0.isStopped = true }
  }

  /// Nil if the caller is to list the folder itself.
  private func takeListing(of folder: FilePath) -> Listing? {
    // It leaves the expected ones first, or the crew could take it up in between.
    state.withLock { state in
      while let next = state.expected.last, !folder.isWalked(before: next) {
        state.expected.removeLast()
      }
    }
    state.wait(until: { !$0.inFlight.contains(folder) })
    return state.update { state in
      let listing = state.ready.removeValue(forKey: folder)
      state.readyCount -= listing?.count ?? 0
      return listing
    }
  }

  /// A step of the crew.
  private func listAhead() -> Double? {
    let order = state.waitToTake { state -> Order? in
      if state.isStopped { return .stop }
      guard state.readyCount < Self.mostReady, let next = state.expected.popLast() else {
        return nil
      }
      state.inFlight.insert(next)
      return .list(next)
    }
    guard case .list(let next) = order else { return nil }
    let listing = list(next)
    state.update { state in
      state.inFlight.remove(next)
      state.ready[next] = listing
      state.readyCount += listing.count
      state.expect(listing.folders)
    }
    return listing.seconds
  }

  private func list(_ folder: FilePath) -> Listing {
    RightOfWay.giveWay()
    watcher?.watch(folder)
    let started = Clock.now
    do {
      let children = try FileSystem.children(of: folder, stamping: { _ in true })
      let requests = 1 + children.count / Self.entriesPerRequest
      return Listing(
        children: .success(children),
        count: 1 + children.count,
        folders: Self.wantedFolders(among: children).map { folder / $0 },
        seconds: (Clock.now - started) / Double(requests))
    } catch {
      return Listing(
        children: .failure(Failure(error)), count: 1, folders: [], seconds: Clock.now - started)
    }
  }

  /// The walk decides where it goes. A folder that is wrongly named here or left out costs time.
  private static func wantedFolders(among children: [FileSystem.Child]) -> [FilePath] {
    let names = children.filter { $0.kind == .folder }.map(\.name)
    let isMarked = !names.isEmpty && children.contains { $0.name == UnwantedFolders.marker }
    return isMarked ? [] : names.filter { !$0.isHidden && !UnwantedFolders.includes(name: $0) }
  }
}

extension FilePath {
  /// All that is in a folder comes before the folder's next sibling, so a slash sorts first.
  fileprivate func isWalked(before other: FilePath) -> Bool {
    func rank(_ byte: UInt8) -> UInt8 { byte == UInt8(ascii: "/") ? 0 : byte }
    return bytes.lexicographicallyPrecedes(other.bytes) { rank($0) < rank($1) }
  }
}
