/// Picks the songs of a mix from a pool, each to follow the one before.
package struct MixChooser {
  /// A mix that is shorter than this makes do with songs that fit less well.
  private static let leastCount: Int = 5
  /// An artist rests for this many songs, if there are others to play.
  private static let restingSongs: Int = 2
  /// How much it counts to be like the last song. The rest is for being like the first ones.
  private static let flowShare: Double = 0.35
  /// What a song loses for each that its artist already has in the mix.
  private static let repeatCost: Double = 0.04
  /// Nobody has more copies of one recording than this.
  private static let mostCopies: Int = 8
  /// The most that luck adds, so that no two mixes are quite the same.
  private static let luck: Double = 0.05

  private struct Contender {
    let candidate: Candidate
    /// For the listener's taste and luck, less the cost of repeating an artist.
    var bonus: Double
  }

  private var pool: [Contender]
  /// What plays before the next pick, the latest last.
  private var lineUp: [Candidate]
  private var picks: [Pick] = []

  /// The mix comes after `last`, and has no twin of any song in `avoided`.
  package init(
    pool: [Candidate], after last: Candidate, avoiding avoided: [Candidate],
    using random: inout some RandomNumberGenerator
  ) {
    let eligible = Self.withoutCommonRecordings(pool).filter {
      !$0.song.isBook && !avoided.contains(where: $0.isTwin)
    }
    self.pool = eligible.map { candidate in
      let luck = Double.random(in: 0...Self.luck, using: &random)
      return Contender(candidate: candidate, bonus: candidate.taste + luck)
    }
    lineUp = [last]
  }

  /// A soundprint is only a sample. One that many songs share is of silence, and tells nothing.
  private static func withoutCommonRecordings(_ pool: [Candidate]) -> [Candidate] {
    let holders = Dictionary(pool.map { ($0.recording, 1) }, uniquingKeysWith: +)
    return pool.map { candidate in
      var candidate = candidate
      if holders[candidate.recording, default: 0] > mostCopies { candidate.recording = nil }
      return candidate
    }
  }

  /// Up to `count` songs that stay near some seeds.
  package mutating func mix(around seeds: [Candidate], count: Int) -> [Pick] {
    func nearestSeed(to candidate: Candidate) -> Candidate {
      seeds.max { candidate.likeness(to: $0) < candidate.likeness(to: $1) } ?? candidate
    }
    var closeness: [SongID: Double] = [:]
    for contender in pool {
      let candidate = contender.candidate
      closeness[candidate.song.id] = candidate.likeness(to: nearestSeed(to: candidate))
    }

    while picks.count < count, let last = lineUp.last {
      func fits(_ candidate: Candidate) -> Bool {
        closeness[candidate.song.id, default: 0] > 0 && candidate.suitsLength(ofAny: seeds)
      }
      func score(_ candidate: Candidate) -> Double {
        (1 - Self.flowShare) * closeness[candidate.song.id, default: 0]
          + Self.flowShare * candidate.likeness(to: last)
      }
      let mayCompromise = picks.count < Self.leastCount
      let fitting = best(by: score, where: fits)
      guard let next = fitting ?? (mayCompromise ? compromise(by: score) : nil) else { break }
      let seed = nearestSeed(to: next)
      let model = next.likeness(to: last) > next.likeness(to: seed) ? last : seed
      take(next, because: next.bond(with: model))
    }
    return picks
  }

  /// Up to `count` songs that lie between two, each nearer the end than the one before.
  package mutating func journey(from start: Candidate, to end: Candidate, count: Int) -> [Pick] {
    let directLikeness = start.likeness(to: end)
    let reach = 1 - directLikeness
    /// From `-reach` at the start to `reach` at the end.
    func progress(_ candidate: Candidate) -> Double {
      candidate.likeness(to: end) - candidate.likeness(to: start)
    }
    func closeness(_ candidate: Candidate) -> Double {
      (candidate.likeness(to: start) + candidate.likeness(to: end)) / 2
    }
    func isBetween(_ candidate: Candidate) -> Bool {
      closeness(candidate) > directLikeness && candidate.suitsLength(ofAny: [start, end])
    }

    for step in 0..<count {
      let due = reach * (2 * Double(step + 1) / Double(count + 1) - 1)
      let reached = picks.isEmpty ? -Double.infinity : lineUp.last.map(progress) ?? 0
      // A leap would leave no room for the steps after it.
      let allowed = reached...max(reached, due + 2 * reach / Double(count + 1))
      let next = best(
        by: { closeness($0) - abs(progress($0) - due) },
        where: { isBetween($0) && allowed.contains(progress($0)) })
      guard let next else { continue }
      take(next, because: "Step \(picks.count + 1) toward \(end.song.title)")
    }
    return picks
  }

  /// It never has the artist of the song before it.
  private func best(by score: (Candidate) -> Double, where fits: (Candidate) -> Bool) -> Candidate?
  {
    for resting in (1...Self.restingSongs).reversed() {
      let recent = lineUp.suffix(resting)
      let found = top(by: score) { fits($0) && !recent.contains(where: $0.sharesArtist) }
      if let found { return found }
    }
    return nil
  }

  /// Another artist if there is one, however unlike, and otherwise the same one again.
  private func compromise(by score: (Candidate) -> Double) -> Candidate? {
    best(by: score) { _ in true } ?? top(by: score) { _ in true }
  }

  private func top(by score: (Candidate) -> Double, where isAllowed: (Candidate) -> Bool)
    -> Candidate?
  {
    var top: (index: Int, score: Double)?
    for index in pool.indices where isAllowed(pool[index].candidate) {
      let total = score(pool[index].candidate) + pool[index].bonus
      if total > top?.score ?? -.infinity { top = (index, total) }
    }
    return top.map { pool[$0.index].candidate }
  }

  private mutating func take(_ chosen: Candidate, because bond: String) {
    pool.removeAll { $0.candidate.isTwin(of: chosen) }
    for index in pool.indices where pool[index].candidate.sharesArtist(with: chosen) {
      pool[index].bonus -= Self.repeatCost
    }
    lineUp.append(chosen)
    let reason = chosen.merit.map { "\(bond), and \($0)" } ?? bond
    picks.append(Pick(chosen.song.id, reason: reason))
  }
}
