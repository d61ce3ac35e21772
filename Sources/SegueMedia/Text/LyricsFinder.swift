import SegueCore
import SegueSystem

enum LyricsFinder {
  private static let suffixes: [String] = [".lrc", ".LRC", ".Lrc"]

  /// The text of a `.lrc` file beside the song, or else of its lyrics tag.
  static func text(for song: FilePath) throws -> String? {
    try textBeside(song) ?? textInTag(of: song)
  }

  /// For "a.mp3", the file is "a.lrc" or "a.mp3.lrc".
  private static func textBeside(_ song: FilePath) throws -> String? {
    let candidates = suffixes.flatMap { [song.withoutExtension.appending($0), song.appending($0)] }
    guard let file = candidates.first(where: FileSystem.exists) else { return nil }
    do {
      return TextDecoding.decode(try FileSystem.contents(of: file, limit: Limits.lyricsBytes))
    } catch {
      throw Failure(error).about(file.name.description)
    }
  }

  private static func textInTag(of song: FilePath) throws -> String? {
    let source = try ExcerptSource(song)
    let container = try Container.identify(source).container
    let pictureless = BlankedSource(source, blanks: try PictureRanges.all(in: source))
    let tagged = try TaggedFile(pictureless, container: container)
    let tags = try tagged?.tags ?? LibavInput(source, container: container).tags
    return TagRepair.repaired(tags).firstText(of: .extra(.lyrics))
  }
}
