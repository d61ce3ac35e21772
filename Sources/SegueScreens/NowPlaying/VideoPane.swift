import SegueCore

/// The playing song's moving picture, if it has one. Frames are decoded only while a grid has room
/// kept for them.
struct VideoPane: Sendable {
  /// The song that was last asked about.
  private var song: SongID?
  /// Nil unless that song is known to be a video.
  private(set) var size: PixelSize?
  /// It holds from one video to the next.
  private var wantsWholeScreen: Bool = false

  var fillsScreen: Bool { wantsWholeScreen && size != nil }

  /// Asks about the playing song, once, if its name is that of a video.
  mutating func refresh(with surroundings: Surroundings) -> [Request] {
    let status = surroundings.status
    let isShowable = surroundings.covers.areShown && status.state != .stopped
    let mayBeVideo = status.song?.location.mayBeVideo == true
    let playing: Song? = isShowable && mayBeVideo ? status.song : nil
    guard playing?.id != song else { return [] }
    song = playing?.id
    size = nil
    guard let playing else {
      wantsWholeScreen = false
      return []
    }
    return [.effect(.fetchVideoSize(playing))]
  }

  mutating func receive(_ found: PixelSize?, of owner: SongID) {
    if owner == song { size = found }
  }

  mutating func toggleWholeScreen(with keys: KeyBindings) -> [Request] {
    guard song != nil else { return [.say("No video is playing")] }
    wantsWholeScreen.toggle()
    return wantsWholeScreen ? [.say("\(keys.label(for: .back)) goes back")] : [.clearMessage]
  }

  mutating func leaveWholeScreen() {
    wantsWholeScreen = false
  }

  static func draw(in rect: Rect, on grid: inout CellGrid, _ palette: Palette) {
    grid.reserve(rect, for: .video, palette.text)
    grid.makeClickable(rect, as: .commandLine("toggle"))
  }
}
