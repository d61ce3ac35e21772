import SegueCore
import SegueSystem

enum LyricsFinder {
  /// The text of a `.lrc` file beside the song, or else of its lyrics tag.
  static func text(for song: FilePath) throws -> String? {
    for suffix in [".lrc", ".LRC", ".Lrc"] {
      for file in [song.withoutExtension.appending(suffix), song.appending(suffix)]
      where FileSystem.exists(file) {
        do {
          return TextDecoding.decode(try FileSystem.contents(of: file, limit: Limits.lyricsBytes))
        } catch {
          throw Failure(error).about(file.name.description)
        }
      }
    }
    let tags = TaggedFile(song, container: try Container.identify(FileSource(song)).container)?.tags
    return tags.flatMap { TagRepair.repaired([$0])[0].values(.lyrics).first }
  }
}
