import SegueCore

/// Divides the files of one folder by the sheets beside them or in them.
struct Divider {
  /// A sheet's entry that means a file.
  private struct Claim {
    let sheet: CueSheet
    let entry: Int
    let fit: SheetFile.Fit

    /// Of two sheets for one file, the one that has more to say is taken.
    var merit: (Int, SheetFile.Fit) {
      (sheet.files[entry].tracks.count { !$0.tags.values.isEmpty }, fit)
    }
  }

  private let audioNames: [FilePath]
  private var sheets: [SheetFile] = []

  init(_ nearby: NearbySheets) {
    audioNames = nearby.audioNames
    for sheet in nearby.own + nearby.above {
      do {
        sheets.append(try SheetFile(sheet.path))
      } catch {
        // The sheet is skipped under its own name, and the audio imports whole.
        continue
      }
    }
  }

  /// `text` is a sheet in the file's tags, and `block` one in its FLAC metadata.
  func divide(_ file: inout SongFile, text: String?, block: CueSheet?) {
    for claim in claims(on: file.path) {
      if Self.apply(claim.sheet, entry: claim.entry, to: &file) { return }
    }
    // Programs that split a disc copy all its tags to each track.
    guard (file.tags.track ?? 0) <= 1 else { return }
    do {
      if let sheet = try text.map(CueParser.parse), sheet.files.count == 1 {
        if Self.apply(sheet, entry: 0, to: &file) { return }
      }
    } catch {
      file.sheetProblem = "It is imported without the sheet in its tags. \(error)"
    }
    if let block { _ = Self.apply(block, entry: 0, to: &file) }
  }

  private func claims(on path: FilePath) -> [Claim] {
    let claims = sheets.compactMap { candidate in
      candidate.entry(for: path, among: audioNames).map { entry in
        Claim(sheet: candidate.sheet, entry: entry.index, fit: entry.fit)
      }
    }
    // A sheet that merely lies there gives way to any that names the file.
    let sure = claims.filter { $0.fit != .onlyFile }
    return (sure.isEmpty ? claims : sure).sorted { $0.merit > $1.merit }
  }

  /// False for a sheet that is not for a file of this length.
  private static func apply(_ sheet: CueSheet, entry: Int, to file: inout SongFile) -> Bool {
    do {
      try sheet.apply(fileAt: entry, to: &file)
      return true
    } catch {
      return false
    }
  }
}
