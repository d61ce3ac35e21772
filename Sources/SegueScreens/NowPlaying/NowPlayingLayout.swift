import SegueCore

/// A large screen has the song in a column beside the queue, and a small one in a band above it.
/// A part that has no room is empty.
struct NowPlayingLayout {
  private static let songHeight: Int = 8
  private static let spectrumHeights: ClosedRange<Int> = 3...8

  private(set) var cover: Rect = .zero
  private(set) var song: Rect = .zero
  private(set) var spectrum: Rect = .zero
  private(set) var lyrics: Rect = .zero
  private(set) var queue: Rect = .zero

  init(_ body: Rect, hasLyrics: Bool, hasSpectrum: Bool) {
    let spectrumHeight = hasSpectrum ? (body.height / 7).clamped(to: Self.spectrumHeights) : 0
    if body.width >= Column.leastBodyWidth, body.height >= Column.leastBodyHeight {
      layOutColumn(in: body, spectrumHeight: spectrumHeight, hasLyrics: hasLyrics)
    } else {
      layOutBand(in: body, spectrumHeight: spectrumHeight, hasLyrics: hasLyrics)
    }
  }
}

extension NowPlayingLayout {
  private enum Column {
    static let leastBodyWidth: Int = 108
    static let leastBodyHeight: Int = 25
    static let leastWidth: Int = 40
    static let greatestCoverHeight: Int = 36
    /// A blank row above the cover, one below it, and one at the foot.
    static let blankRows: Int = 3
    /// With less room than this beside the column, the lyrics go above the queue.
    static let widthForLyricsBesideQueue: Int = 120
  }

  private mutating func layOutColumn(in body: Rect, spectrumHeight: Int, hasLyrics: Bool) {
    let spareHeight = body.height - Self.songHeight - spectrumHeight - Column.blankRows
    let coverHeight = min(spareHeight, body.width / 5, Column.greatestCoverHeight)
    cover = CoverPane.square(x: body.x + 2, y: body.y + 1, height: coverHeight)
    let width = max(Column.leastWidth, cover.width)
    song = Rect(x: cover.x, y: cover.bottom + 1, width: width, height: Self.songHeight)
    spectrum = Rect(x: cover.x, y: song.bottom, width: width, height: spectrumHeight)

    let rest = body.inset(left: 2 + width + CoverPane.gap, top: 1)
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
    static let heightForSpectrum: Int = 18
    static let widthForLyrics: Int = 60
    static let widthForCover: Int = 64
  }

  private mutating func layOutBand(in body: Rect, spectrumHeight: Int, hasLyrics: Bool) {
    var band = body.inset(left: 1, right: 1)
    if body.height >= Band.heightForWholeSong {
      band.height = Self.songHeight
      song = band.inset(top: 1)
      if body.width >= Band.widthForCover {
        cover = CoverPane.square(x: band.x, y: band.y, height: band.height)
        song = song.inset(left: cover.width + CoverPane.gap)
      }
    } else {
      band.height = body.height >= Band.heightForTitle ? SongPane.briefHeight : 0
      song = band
    }
    let barsHeight = body.height >= Band.heightForSpectrum ? spectrumHeight : 0
    spectrum = Rect(x: band.x, y: band.bottom, width: band.width, height: barsHeight)

    let gap = body.height >= Band.heightForGap ? 1 : 0
    let rest = body.inset(top: band.height + spectrum.height + gap)
    if hasLyrics, body.width >= Band.widthForLyrics {
      queue = rest.inset(right: rest.width * 9 / 20)
      lyrics = rest.inset(left: rest.width * 11 / 20 + 1)
    } else {
      queue = rest
    }
  }
}
