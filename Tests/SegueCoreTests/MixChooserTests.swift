import Glibc
import TestSupport
import Testing

@testable import SegueCore

/// Songs lie on a circle here, so that likeness is the cosine of the angle between two.
@Suite struct MixChooserTests {
  private let seed: Candidate = Self.song(0, at: 0)

  private static func song(
    _ number: Int, at degrees: Double?, by artist: String? = nil, skips: Int = 0,
    _ change: (inout Song) -> Void = { _ in }
  ) -> Candidate {
    let tags = Tags(title: "Song \(number)", artists: [artist ?? "Artist \(number)"])
    var song = Song(id: SongID(rawValue: number), location: .file("/m/a.mp3"), tags: tags)
    change(&song)
    let point = degrees.map { degrees in
      let angle = degrees * .pi / 180
      let rest = [Double](repeating: 0, count: SoundPoint.dimensions - 2)
      return SoundPoint(toward: [cos(angle), sin(angle)] + rest)
    }
    return Candidate(song, point: point, skips: skips)
  }

  private func mix(
    _ pool: [Candidate], from own: Candidate? = nil, count: Int = 20, luck: UInt64 = 1
  ) -> [Pick] {
    let seed = own ?? seed
    var random = SeededRandom(seed: luck)
    var chooser = MixChooser(pool: pool, after: seed, avoiding: [seed], using: &random)
    return chooser.mix(around: [seed], count: count)
  }

  @Test(arguments: 1...20 as ClosedRange<UInt64>)
  func aMixStaysNearAndRepeatsNoSongAndNoArtistInARow(luck: UInt64) {
    var random = SeededRandom(seed: luck)
    let angles = (1...100).map { _ in Double.random(in: -180...180, using: &random) }
    let artists = angles.map { _ in "Band \(Int.random(in: 1...5, using: &random))" }
    let pool = angles.indices.map { Self.song($0 + 1, at: angles[$0], by: artists[$0]) }
    let chosen = mix(pool, luck: luck).map { $0.song.rawValue - 1 }
    #expect(Set(chosen).count == 20)
    #expect(chosen.allSatisfy { abs(angles[$0]) < 90 })
    #expect(zip(chosen, chosen.dropFirst()).allSatisfy { artists[$0] != artists[$1] })
  }

  @Test func twinsAndBooksAreLeftOut() {
    let pool = [
      Self.song(1, at: 1, by: "artist 0") { $0.tags.set("Song 0 (Live)", for: .title) },
      Self.song(2, at: 1) { $0.tags.set("Audiobook", for: .genre) },
      Self.song(3, at: 10) { $0.asset.soundprint = 7 },
      Self.song(4, at: 70) { $0.asset.soundprint = 7 },
      Self.song(5, at: 40) { $0.tags.set("Song 0", for: .title) },
    ]
    #expect(mix(pool).map(\.song) == [3, 5])
    #expect(mix((1...12).map { Self.song($0, at: 1) { $0.asset.soundprint = 7 } }).count == 12)
  }

  @Test(arguments: 1...10 as ClosedRange<UInt64>)
  func amongEqualsTasteDecidesAndIsGivenAsAReason(luck: UInt64) {
    let pool = [
      Self.song(1, at: 20, skips: 4),
      Self.song(2, at: 20),
      Self.song(3, at: 20) { $0.isFavourite = true },
      Self.song(4, at: 20) { $0.tags.set("5", for: .rating) },
      Self.song(5, at: 20) { $0.tags.set("1", for: .rating) },
    ]
    let picks = mix(pool, count: 3, luck: luck)
    #expect(Set(picks.prefix(2).map(\.song)) == [3, 4])
    #expect(picks[2].song == 2)
    #expect(picks.first { $0.song == 3 }?.reason.hasSuffix(", and a favourite") == true)
  }

  @Test func aJingleOrAnHoursSetComesAfterSongsThatAreLessAlike() {
    func lasting(_ seconds: Double, _ number: Int, at degrees: Double) -> Candidate {
      Self.song(number, at: degrees) { $0.audio.duration = seconds }
    }
    let pool = [lasting(9, 1, at: 1), lasting(3600, 2, at: 1), lasting(400, 3, at: 30)]
    #expect(mix(pool, from: lasting(200, 0, at: 0)).first?.song == 3)
    #expect(mix(pool, from: lasting(12, 0, at: 0)).first?.song == 1)
    let plenty = (11...16).map { lasting(180, $0, at: 40) }
    #expect(mix(pool + plenty, from: lasting(200, 0, at: 0)).count == 7)
  }

  @Test func aShortMixIsBetterThanAnUnlikeOneButThereIsAlwaysSomething() {
    let near = (1...7).map { Self.song($0, at: 10) }
    let far = (11...30).map { Self.song($0, at: 170) }
    #expect(mix(near + far).count == 7)
    #expect(mix(far).first?.reason == "For a change")
    #expect(mix((1...9).map { Self.song($0, at: 10, by: "Artist 0") }).count == 5)
  }

  @Test(arguments: 1...20 as ClosedRange<UInt64>)
  func aJourneyGoesOnlyForwardAndInSmallSteps(luck: UInt64) {
    var random = SeededRandom(seed: luck)
    let angles = (0..<300).map { _ in Double.random(in: -180...180, using: &random) }
    let pool = angles.indices.map { Self.song($0 + 1, at: angles[$0]) }
    var chooser = MixChooser(pool: pool, after: seed, avoiding: [], using: &random)
    let picks = chooser.journey(from: seed, to: Self.song(999, at: 120), count: 10)
    let way = [0] + picks.map { angles[$0.song.rawValue - 1] } + [120]
    #expect(picks.count == 10)
    #expect(zip(way, way.dropFirst()).allSatisfy { (-1...30).contains($1 - $0) })
  }

  @Test func withoutPointsItGoesByGenreAndYear() {
    func tagged(_ number: Int, _ genre: String, _ year: Int) -> Candidate {
      Self.song(number, at: nil) { song in
        song.tags.set(genre, for: .genre)
        song.tags.set(String(year), for: .year)
      }
    }
    let pool = [tagged(1, "Metal", 2010), tagged(2, "Soul", 1960), tagged(3, "jazz", 1999)]
    let picks = mix(pool, from: tagged(0, "Jazz", 1959))
    #expect(picks.map(\.song) == [3, 2, 1])
    #expect(picks.prefix(2).map(\.reason) == ["In the genre of Song 0", "From the time of Song 0"])
  }
}
