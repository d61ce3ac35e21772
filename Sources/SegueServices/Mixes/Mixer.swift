import SegueCore
import SegueStore
import SegueSystem

/// What a mix is to be made from.
struct MixOrder: Equatable, Sendable {
  /// The mix follows the last of them. There is at least one.
  var seeds: [SongID]
  var destination: SongID?
  var count: Int
  /// What is playing or soon will be, the most to be avoided first.
  var queued: [SongID] = []
}

struct Mix: Sendable {
  var picks: [Pick]
  var basis: MixBasis
}

/// Makes mixes from one view of the library: it gathers candidates, for a `MixChooser` to pick.
struct Mixer {
  /// Of an album or an artist, so many songs stand for all.
  private static let mostSeeds: Int = 5
  /// More candidates are gathered only if these do not fill the mix.
  private static let poolSizes: [Int] = [150, 1500]
  /// A journey gathers its candidates around these points on the way.
  private static let waypoints: [Double] = [0.1, 0.3, 0.5, 0.7, 0.9]
  /// A song was just heard if it is among so many listens, and no longer ago than this.
  private static let recentListens: Int = 300
  private static let recentSeconds: Int = 6 * 3600
  /// Of the songs that are avoided, the first ones keep their twins out too.
  private static let twinsAvoided: Int = 40
  private static let mostAvoided: Int = 1000
  /// While analysis is under way, the sound is used once this share of the songs has been done.
  private static let enoughDescribed: Double = 0.9

  let database: Database
  let isDescribing: Bool

  func mix(_ order: MixOrder) throws -> Mix {
    let seedIDs = order.seeds.evenlySampled(to: Self.mostSeeds)
    let basis = try basis(for: seedIDs, destination: order.destination)
    let seeds = try seeds(seedIDs, by: basis)
    let destination = try order.destination.flatMap { try candidate($0, by: basis) }
    guard !seeds.isEmpty else { throw Failure("There are no songs there") }

    let ends = (seedIDs + [order.destination].compactMap(\.self)).reversed()
    let unwanted = try ends + justHeard() + order.queued + order.seeds.prefix(Self.mostAvoided)
    var avoided = unwanted.uniqued()
    while true {
      let picks = try choose(
        order.count, from: seeds, to: destination, by: basis, avoiding: avoided)
      // A small library may have nothing else. What was heard longest ago is then heard again.
      let canRelent = destination == nil && avoided.count > 1
      if !picks.isEmpty || !canRelent { return Mix(picks: picks, basis: basis) }
      avoided.removeLast(avoided.count / 2)
    }
  }

  /// The nearest songs of the library, with no regard to taste or variety.
  func similar(to songs: [SongID], limit: Int) throws -> (songs: [SongID], basis: MixBasis) {
    let seedIDs = songs.evenlySampled(to: Self.mostSeeds)
    let basis = try basis(for: seedIDs, destination: nil)
    let seeds = try seeds(seedIDs, by: basis)
    let own = Set(songs)
    let size = basis == .sound ? limit : max(limit, Self.poolSizes[0])
    let near = try neighbours(of: seeds, targets: seeds.compactMap(\.point), each: size) {
      try !own.contains($0) && database.songs.isInLibrary($0)
    }
    let rated = try near.compactMap { try candidate($0, by: basis) }.map { candidate in
      (song: candidate.song.id, likeness: seeds.map(candidate.likeness).max() ?? 0)
    }
    return (rated.sorted { $0.likeness > $1.likeness }.prefix(limit).map(\.song), basis)
  }

  /// The newest first.
  func justHeard() throws -> [SongID] {
    let earliest = Clock.date - Self.recentSeconds
    let listens = try database.listens.all(limit: Self.recentListens)
    return listens.filter { $0.date >= earliest }.map(\.song)
  }

  private func basis(for seeds: [SongID], destination: SongID?) throws -> MixBasis {
    func isDescribed(_ song: SongID) throws -> Bool { try database.soundMap.point(of: song) != nil }
    let undescribedSeed = try seeds.contains(where: isDescribed) ? nil : seeds.last
    let undescribedEnd = try destination.flatMap { try isDescribed($0) ? nil : $0 }
    if let song = undescribedSeed ?? undescribedEnd { return .tags(try lack(of: song)) }
    guard isDescribing else { return .sound }
    let share = try Double(database.soundMap.count()) / Double(database.songs.count())
    return share >= Self.enoughDescribed ? .sound : .tags(.analysisIsUnderWay)
  }

  private func lack(of song: SongID) throws -> MixBasis.Lack {
    if try !database.songs.isInLibrary(song) { return .outsideLibrary }
    if try database.analyses.problem(describing: song) != nil { return .unreadable }
    return isDescribing ? .analysisIsUnderWay : .notAnalysed
  }

  private func choose(
    _ count: Int, from seeds: [Candidate], to destination: Candidate?, by basis: MixBasis,
    avoiding avoided: [SongID]
  ) throws -> [Pick] {
    guard let last = seeds.last else { return [] }
    let twins = try avoided.prefix(Self.twinsAvoided).compactMap(database.songs.song).map {
      Candidate($0)
    }
    let avoidedIDs = Set(avoided)
    let ends = destination.map { [last, $0] } ?? seeds
    var targets = ends.compactMap(\.point)
    if destination != nil, targets.count == 2 {
      targets = Self.waypoints.map { targets[0].moved($0, toward: targets[1]) }
    }

    var random = SystemRandomNumberGenerator()
    var picks: [Pick] = []
    for size in Self.poolSizes {
      let share = max(size, 3 * count) / (basis == .sound ? targets.count : ends.count)
      let near = try neighbours(of: ends, targets: targets, each: share) {
        try !avoidedIDs.contains($0) && database.songs.isOnOffer($0)
      }
      let pool = try near.compactMap { try candidate($0, by: basis) }
      var chooser = MixChooser(pool: pool, after: last, avoiding: twins, using: &random)
      // A journey may leave out steps for which there is no song.
      if let destination { return chooser.journey(from: last, to: destination, count: count) }
      picks = chooser.mix(around: seeds, count: count)
      if picks.count == count || near.count < share { break }
    }
    return picks
  }

  /// Songs near each of some points or, with none, songs whose tags are akin to some seeds'.
  private func neighbours(
    of seeds: [Candidate], targets: [SoundPoint], each count: Int,
    where isWanted: (SongID) throws -> Bool
  ) throws -> [SongID] {
    guard targets.isEmpty else {
      return try database.soundMap.nearest(to: targets, count: count, where: isWanted).joined()
        .uniqued()
    }
    let related = try seeds.flatMap {
      try database.samples.songs(relatedTo: $0.song.id, count: count)
    }
    return try related.uniqued().filter(isWanted)
  }

  /// By sound, those that have not been described are left out.
  private func seeds(_ ids: [SongID], by basis: MixBasis) throws -> [Candidate] {
    try ids.compactMap { try candidate($0, by: basis) }.filter {
      basis != .sound || $0.point != nil
    }
  }

  private func candidate(_ id: SongID, by basis: MixBasis) throws -> Candidate? {
    guard let song = try database.songs.song(id) else { return nil }
    let point = basis == .sound ? try database.soundMap.point(of: id) : nil
    return Candidate(song, point: point, skips: try database.listens.skips(of: id))
  }
}

extension [SongID] {
  /// The last is always among them.
  fileprivate func evenlySampled(to size: Int) -> [SongID] {
    guard count > size else { return self }
    return (1...size).map { self[$0 * count / size - 1] }
  }
}
