import SegueCore
import SegueSystem

/// A cue sheet on disk, and which files it means. They have often been converted or renamed since
/// it was written.
struct SheetFile {
  /// How surely an entry means a file, least first.
  enum Fit: Comparable {
    /// It names nothing that is there, and there is one audio file.
    case onlyFile
    /// It names nothing that is there, and the sheet itself is named after the file.
    case sheetName
    case nameInOtherFormat
    case name
  }

  let path: FilePath
  let sheet: CueSheet

  init(_ path: FilePath) throws {
    self.path = path
    let bytes = try FileSystem.contents(of: path, limit: Limits.cueSheetBytes)
    sheet = try CueParser.parse(CueParser.text(of: bytes))
  }

  /// The index of the entry that means a file, which is among `neighbours` in its folder.
  func entry(for audio: FilePath, among neighbours: [FilePath]) -> (index: Int, fit: Fit)? {
    let name = Self.comparable(audio)
    var best: (index: Int, fit: Fit)?
    for (index, file) in sheet.files.enumerated() where isFolder(of: audio, meantBy: file) {
      guard let fit = Self.fit(of: Self.steps(in: file).last, to: name) else { continue }
      if let earlier = best, earlier.fit >= fit { continue }
      best = (index, fit)
    }
    guard best == nil, audio.parent == path.parent else { return best }

    let withAudio = sheet.files.indices.filter { sheet.files[$0].tracks.contains(where: \.isAudio) }
    guard withAudio.count == 1 else { return nil }
    let entryName = Self.steps(in: sheet.files[withAudio[0]]).last
    let meansAnother = neighbours.contains {
      Self.fit(of: entryName, to: Self.comparable($0)) != nil
    }
    guard !meansAnother else { return nil }
    let isNamedAfterIt = Self.fit(of: Self.comparable(path).withoutExtension, to: name) != nil
    if isNamedAfterIt { return (withAudio[0], .sheetName) }
    return neighbours.count == 1 ? (withAudio[0], .onlyFile) : nil
  }

  /// The folders below its own that its entries name, as they are on disk.
  var subfolders: [FilePath] {
    let named = Set(sheet.files.compactMap { Self.steps(in: $0).dropLast().last })
    guard !named.isEmpty else { return [] }
    do {
      let folders = try FileSystem.children(of: path.parent).filter { $0.kind != .file }
      return folders.filter { named.contains(Self.comparable($0.name)) }
        .map { path.parent / $0.name }
    } catch {
      // Then nothing in them can be read either.
      return []
    }
  }

  /// In the sheet's own folder, any way to the file is taken to be that of another machine.
  private func isFolder(of audio: FilePath, meantBy file: CueSheet.File) -> Bool {
    audio.parent == path.parent
      || Self.steps(in: file).dropLast().last == Self.comparable(audio.parent)
  }

  private static func steps(in file: CueSheet.File) -> [FilePath] {
    file.name.split { $0 == "/" || $0 == "\\" }.map { FilePath(String($0).composed.lowercased()) }
  }

  private static func comparable(_ path: FilePath) -> FilePath {
    FilePath(path.tidiedName.lowercased())
  }

  private static func fit(of entry: FilePath?, to name: FilePath) -> Fit? {
    guard let entry else { return nil }
    if entry == name { return .name }
    let isAudio = Container.audioExtensions.contains(entry.fileExtension)
    let stems = [entry, isAudio ? entry.withoutExtension : entry]
    return stems.contains(name.withoutExtension) ? .nameInOtherFormat : nil
  }
}
