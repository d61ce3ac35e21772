// swift-tools-version: 6.0
import PackageDescription

let package: Package = Package(
  name: "Segue",
  targets: [
    .target(name: "SegueCore", dependencies: ["CUtf8proc"]),
    .target(name: "SegueSystem", dependencies: ["SegueCore", "CSystem"]),
    .target(name: "SegueStore", dependencies: ["SegueCore", "SegueSystem", "CSQLite"]),
    .systemLibrary(name: "CSQLite"),
    .target(
      name: "SegueMedia",
      dependencies: ["SegueCore", "SegueSystem", "CTagLib", "CLibav", "CCurl", "CPicture", "CMpg123", "CUchardet"]),
    .target(name: "CTagLib", linkerSettings: [.linkedLibrary("tag")]),
    .target(name: "CSoundTouch", linkerSettings: [.linkedLibrary("SoundTouch")]),
    .target(name: "CPicture", linkerSettings: [.linkedLibrary("jpeg"), .linkedLibrary("png")]),
    .target(name: "CLibav"),
    .target(name: "CCurl"),
    .systemLibrary(name: "CMpg123"),
    .systemLibrary(name: "CUchardet"),
    .target(name: "CSystem"),
    .systemLibrary(name: "CUtf8proc"),
  ],
  cxxLanguageStandard: .cxx17
)
