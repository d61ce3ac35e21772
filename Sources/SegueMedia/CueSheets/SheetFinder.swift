import SegueCore
import SegueSystem

/// Lists folders for their sheets, each only once.
package struct SheetFinder {
  private var found: [FilePath: NearbySheets] = [:]
  private var foundAsParents: [FilePath: NearbySheets] = [:]

  package init() {}

  package mutating func sheets(near folder: FilePath) -> NearbySheets {
    if let known = found[folder] { return known }
    let sheets = Self.list(folder, parent: sheets(above: folder))
    found[folder] = sheets
    return sheets
  }

  /// What to give as the `parent` of a folder that has been listed elsewhere.
  package mutating func sheets(above folder: FilePath) -> NearbySheets {
    if let known = foundAsParents[folder.parent] { return known }
    let sheets = Self.list(folder.parent, parent: NearbySheets())
    foundAsParents[folder.parent] = sheets
    return sheets
  }

  private static func list(_ folder: FilePath, parent: NearbySheets) -> NearbySheets {
    do {
      return NearbySheets(among: try FileSystem.children(of: folder), of: folder, parent: parent)
    } catch {
      // A file may be readable in a folder that cannot be listed. It then has no sheet.
      return NearbySheets()
    }
  }
}
