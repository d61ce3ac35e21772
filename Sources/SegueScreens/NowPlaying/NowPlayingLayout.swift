import SegueCore

/// On a large screen, a song with a picture stands in a column beside the queue. Otherwise it is in
/// a band above it. A part that has no room is empty.
struct NowPlayingLayout {
  enum Picture {
    case none, cover
    case video(PixelSize)

    /// Its width over its height.
    fileprivate var aspect: Double? {
      switch self {
      case .none: nil
      case .cover: 1
      case .video(let size): (Double(size.width) / Double(max(1, size.height))).clamped(to: 0.5...3)
      }
    }

    fileprivate var isVideo: Bool {
      if case .video = self { true } else { false }
    }
  }

  private static let songHeight: Int = 8
  private static let spectrumHeights: ClosedRange<Int> = 3...8

  private(set) var picture: Rect = .zero
  private(set) var song: Rect = .zero
  private(set) var spectrum: Rect = .zero
  private(set) var lyrics: Rect = .zero
  private(set) var queue: Rect = .zero

  private let shown: Picture
  private let cell: CellShape

  init(_ body: Rect, picture shown: Picture, cell: CellShape, hasLyrics: Bool, hasSpectrum: Bool) {
    self.shown = shown
    self.cell = cell
    let spectrumHeight = hasSpectrum ? (body.height / 7).clamped(to: Self.spectrumHeights) : 0
    if body.holds(Column.leastBodySize), shown.aspect != nil {
      layOutColumn(in: body, spectrumHeight: spectrumHeight, hasLyrics: hasLyrics)
    } else {
      layOutBand(in: body, spectrumHeight: spectrumHeight, hasLyrics: hasLyrics)
    }
  }

  private func roomForPicture(in rect: Rect) -> Rect {
    shown.aspect.map { cell.picture(in: rect, aspect: $0) } ?? .zero
  }
}

extension NowPlayingLayout {
  private enum Column {
    static let leastBodySize: CellSize = CellSize(columns: 108, rows: 27)
    static let leastWidth: Int = 40
    static let greatestCoverWidth: Int = 72
    /// A blank row above the picture, one below it, and one at the foot.
    static let blankRows: Int = 3
    /// With less room than this beside the column, the lyrics go above the queue.
    static let widthForLyricsBesideQueue: Int = 120
  }

  private mutating func layOutColumn(
    in body: Rect, spectrumHeight: Int, hasLyrics: Bool
  ) {
    let coverWidth = min(body.width * 2 / 5, Column.greatestCoverWidth)
    let room = Rect(
      x: body.x + 1,
      y: body.y + 1,
      width: shown.isVideo ? body.width * 5 / 8 : coverWidth,
      height: body.height - Self.songHeight - spectrumHeight - Column.blankRows)
    picture = roomForPicture(in: room)
    let width = max(Column.leastWidth, picture.width)
    song = Rect(x: picture.x, y: picture.bottom + 1, width: width, height: Self.songHeight)
    spectrum = Rect(x: picture.x, y: song.bottom, width: width, height: spectrumHeight)

    let rest = body.inset(left: width + CoverPane.gap, top: 1)
    if !hasLyrics {
      queue = rest
    } else if rest.width >= Column.widthForLyricsBesideQueue {
      lyrics = rest.inset(right: rest.width * 3 / 5 + 2, bottom: 1)
      queue = rest.inset(left: rest.width * 2 / 5)
    } else {
      lyrics = rest.inset(bottom: rest.height / 2 + 1)
      queue = rest.inset(top: rest.height / 2)
    }
  }
}

extension NowPlayingLayout {
  /// The least height or width of the body at which the band gains each of its parts.
  private enum Band {
    static let heightForTitle: Int = 8
    static let heightForWholeSong: Int = 14
    static let heightForGap: Int = 17
    static let heightForSpectrum: Int = 20
    static let widthForLyrics: Int = 60
    static let widthForPicture: Int = 64
  }

  private mutating func layOutBand(
    in body: Rect, spectrumHeight: Int, hasLyrics: Bool
  ) {
    var band = body.inset(left: 1, top: body.height >= Band.heightForGap ? 1 : 0, right: 1)
    if body.height >= Band.heightForWholeSong {
      band.height = shown.isVideo ? max(Self.songHeight, body.height / 2 + 1) : Self.songHeight
      if body.width >= Band.widthForPicture || shown.isVideo {
        picture = roomForPicture(in: band.inset(right: band.width * 2 / 5))
      }
      song = picture.isEmpty ? band : band.inset(left: picture.width + CoverPane.gap)
      if picture.isEmpty { band.height = Self.songHeight - 1 }
    } else {
      band.height = body.height >= Band.heightForTitle ? SongPane.briefHeight : 0
      song = band
    }
    let barsHeight = body.height >= Band.heightForSpectrum ? spectrumHeight : 0
    spectrum = Rect(x: band.x, y: band.bottom, width: band.width, height: barsHeight)

    let rest = body.inset(top: spectrum.bottom - body.y)
    if hasLyrics, body.width >= Band.widthForLyrics {
      queue = rest.inset(right: rest.width * 9 / 20)
      lyrics = rest.inset(left: rest.width * 11 / 20 + 1, top: 1)
    } else {
      queue = rest
    }
  }
}
