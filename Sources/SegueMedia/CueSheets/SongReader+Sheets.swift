import SegueCore

extension SongReader {
  /// The audio files that a cue sheet is for, in its order. Throws for one that is of no use, and
  /// says why. The files that are `known` are not opened again.
  package func files(ofSheet path: FilePath, known: [SongFile] = []) throws -> [FilePath] {
    let sheetFile = try SheetFile(path)
    let sheet = sheetFile.sheet
    var finder = SheetFinder()
    var meant: [(entry: Int, fit: SheetFile.Fit, path: FilePath)] = []
    for folder in [path.parent] + sheetFile.subfolders {
      let names = finder.sheets(near: folder).audioNames
      for name in names {
        guard let entry = sheetFile.entry(for: folder / name, among: names) else { continue }
        meant.append((entry.index, entry.fit, folder / name))
      }
    }

    // It was left behind when its disc was split, and the tracks are what it now stands for.
    let neighbours = finder.sheets(near: path.parent).audioNames
    let mayBeStale = neighbours.count >= sheet.audioTracks.count
    do {
      return try sheet.files.indices.compactMap { index in
        let best = meant.filter { $0.entry == index }.max { $0.fit < $1.fit }
        try check(entry: index, of: sheet, against: best?.path, known: known)
        return best?.path
      }
    } catch  where mayBeStale {
      return neighbours.sorted(byName: \.text).map { path.parent / $0 }
    }
  }

  private func check(
    entry index: Int, of sheet: CueSheet, against path: FilePath?, known: [SongFile]
  ) throws {
    let entry = sheet.files[index]
    guard entry.tracks.contains(where: \.isAudio) else { return }
    guard let path else {
      let message = "There is no audio file \"\(entry.name.withoutControls)\""
      throw CueSheet.failure(message, line: entry.line)
    }
    guard entry.tracks.count > 1 else { return }
    // A file that cannot be read is reported under its own name.
    guard var file = readableFile(at: path, known: known) else { return }
    try sheet.apply(fileAt: index, to: &file)
  }

  private func readableFile(at path: FilePath, known: [SongFile]) -> SongFile? {
    if let file = known.first(where: { $0.path == path }) { return file }
    let result = skim((path: path, stamp: nil)).result
    guard case .success(let skimmed) = result else { return nil }
    return skimmed.file
  }
}
