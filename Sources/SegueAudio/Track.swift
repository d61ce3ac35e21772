import SegueCore
import SegueMedia

/// Something for the engine to play.
package struct Track: Equatable, Sendable {
  /// The caller's name for it, which events carry back.
  package var entry: EntryID
  /// Tried in order until one opens.
  package var locations: [Location]
  /// The part of them to play. All positions count from its start.
  package var span: Span = .whole
  /// What the system's mixer shows.
  package var name: String
  /// A factor for every sample.
  package var gain: Float = 1
  /// Whether it follows its album's previous song, and so is never faded into.
  package var continuesAlbum: Bool = false
  /// Where to begin, in seconds.
  package var start: Double = 0
  package var network: NetworkOptions = NetworkOptions()

  package init(entry: Int, locations: [Location], name: String) {
    self.entry = entry
    self.locations = locations
    self.name = name
  }
}

/// One step of what is to be heard. A turn is one playing of one track; turns are numbered in playing order.
struct Block: Sendable {
  enum Content: Sendable {
    case sound(Sound)
    /// The turn is over, because of a failure if there is one.
    case end(Failure?)
  }

  var turn: Int
  var content: Content
  /// Where in the track it starts, in the track's own seconds.
  var position: Double = 0
  var speed: Double = 1
  var duration: Double?
  /// Set for a broadcast, and empty while it names nothing.
  var liveTitle: String?

  var sound: Sound? { if case .sound(let sound) = content { sound } else { nil } }
  var frames: Int { sound?.frames ?? 0 }

  func position(atFrame frame: Int) -> Double {
    position + (sound.map { Double(frame) / Double($0.format.rate) * speed } ?? 0)
  }

  /// Nil unless the next block goes on with the same sound.
  func joined(with next: Block) -> Block? {
    guard var sound, let more = next.sound, next.turn == turn, more.format == sound.format else {
      return nil
    }
    sound.samples += more.samples
    var whole = self
    whole.content = .sound(sound)
    return whole
  }

  func slice(_ range: Range<Int>) -> Block {
    guard var sound, range.count < sound.frames else { return self }
    var part = self
    part.position = position(atFrame: range.lowerBound)
    sound.samples = Array(
      sound.samples[
        (range.lowerBound * sound.format.channels)..<(range.upperBound * sound.format.channels)])
    part.content = .sound(sound)
    return part
  }
}
