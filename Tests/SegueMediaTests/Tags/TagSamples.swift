import CUchardet
import Foundation
import SegueCore
import SegueSystem
import TestSupport
import Testing

@testable import SegueMedia

/// An ID3v2 frame, as `id3(version:_:)` takes it.
typealias SampleFrame = (id: String, body: [UInt8])

func textFrame(_ id: String, _ ascii: String) -> SampleFrame {
  (id: id, body: [ID3Encoding.latin1.rawValue] + ascii.utf8)
}

/// Text as a program that uses another encoding would save it.
func encoded(_ text: String, as encoding: String) throws -> [UInt8] {
  let converter = iconv_open(encoding, "UTF-8")
  defer { iconv_close(converter) }
  var input = text.utf8.map(CChar.init(truncatingIfNeeded:))
  var output = [CChar](repeating: 0, count: 4 * input.count + 4)
  var unread = input.count
  var room = output.count
  input.withUnsafeMutableBufferPointer { from in
    output.withUnsafeMutableBufferPointer { to in
      var source = from.baseAddress
      var target = to.baseAddress
      iconv(converter, &source, &unread, &target, &room)
    }
  }
  try #require(unread == 0, "\(encoding) cannot hold \(text)")
  return output.dropLast(room).map(UInt8.init(truncatingIfNeeded:))
}

func readSong(at path: FilePath) throws -> SongFile {
  try SongReader(helper: MediaHelper(program: nil)).read(path)
}

extension Scratch {
  /// Has ffmpeg make a short tone, in the format that the name's extension stands for.
  func tone(
    _ name: FilePath, metadata: [String: String] = [:], options: [String] = []
  ) throws -> FilePath {
    let file = path / name
    var arguments = [
      "ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=0.3:r=16000", "-bitexact",
    ]
    arguments += options
    for (key, value) in metadata {
      arguments += ["-metadata", "\(key)=\(value)"]
    }
    let ffmpeg = try Process.run(URL(filePath: "/usr/bin/env"), arguments: arguments + [file.text])
    ffmpeg.waitUntilExit()
    try #require(ffmpeg.terminationStatus == 0)
    return file
  }

  func contents(of file: FilePath) throws -> [UInt8] {
    try FileSystem.contents(of: file, limit: Limits.tagBytes)
  }
}
