/// Works out where the music is for a player that lists only its songs.
package struct MusicFolders {
  /// Drives are mounted this many levels below each of these.
  private static let mountDepths: [FilePath: Int] = [
    "/home": 1, "/mnt": 1, "/media": 1, "/run/media": 2,
  ]

  private let home: FilePath

  package init(home: FilePath) {
    self.home = home
  }

  /// The narrowest folders that hold the files: one for each drive, and for each folder in `home`.
  /// A file that lies in `home` itself stands alone.
  package func holding(_ places: [Place]) -> [FilePath] {
    var folders: [FilePath: FilePath] = [:]
    var lastParent: FilePath?
    for file in places.lazy.compactMap(\.location.filePath) where file.parent != lastParent {
      guard file.isAbsolute, !file.fileExtension.isEmpty else { continue }
      let widest = widestFolder(holding: file)
      var folder = folders[widest] ?? (widest == file ? file : file.parent)
      while !folder.contains(file) { folder = folder.parent }
      folders[widest] = folder
      lastParent = widest == file ? nil : file.parent
    }
    return folders.values.sorted()
  }

  private func widestFolder(holding file: FilePath) -> FilePath {
    var widest = file
    while !holdsMoreThanMusic(widest.parent) { widest = widest.parent }
    return widest
  }

  private func holdsMoreThanMusic(_ folder: FilePath) -> Bool {
    if folder.contains(home) { return true }
    // A desktop mounts drives in a folder that is named after the user.
    if folder == "/media" / home.name { return true }
    return Self.mountDepths.contains { place, depth in
      let isAboveDrives = folder.components.count < place.components.count + depth
      return folder.contains(place) || place.contains(folder) && isAboveDrives
    }
  }
}
