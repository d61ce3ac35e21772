import SegueCore
import SegueScreens

/// The pictures that lie over the cells, and what it takes to get from some to others.
struct PictureLayer {
  struct Changes {
    /// The rows whose cells must be sent again, to wipe a picture off them.
    var wipedRows: [Int] = []
    /// To be sent after the cells.
    var output: [UInt8] = []

    var isEmpty: Bool { wipedRows.isEmpty && output.isEmpty }
  }

  private struct Shown {
    let picture: RenderedPicture
    let id: Int
  }

  private var shown: [PicturePlace: Shown] = [:]
  private var lastID: Int = Escape.kittyQuestionID

  mutating func show(_ wanted: [PicturePlace: RenderedPicture]) -> Changes {
    let leaving = shown.filter { wanted[$0.key] !== $0.value.picture }
    var wiped: Set<Int> = []
    for (place, old) in leaving {
      shown[place] = nil
      let isNextFrame = place.subject == .video && wanted[place]?.area == old.picture.area
      let isInCells = old.picture.mode != .kitty
      if isInCells, !isNextFrame { wiped.formUnion(place.rect.y..<place.rect.bottom) }
    }

    var changes = Changes(wipedRows: wiped.sorted())
    for (place, picture) in wanted {
      let isWiped = !wiped.isDisjoint(with: place.rect.y..<place.rect.bottom)
      guard shown[place] == nil || isWiped else { continue }
      lastID += 1
      shown[place] = Shown(picture: picture, id: lastID)
      changes.output += picture.output(in: place.rect, id: lastID)
    }
    // The old go after the new have come, so that a video does not flicker.
    for old in leaving.values where old.picture.mode == .kitty {
      changes.output += Escape.deleteKittyPicture(old.id).utf8
    }
    return changes
  }
}
