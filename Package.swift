// swift-tools-version: 6.0
import PackageDescription

let package: Package = Package(
  name: "Segue",
  targets: [
    .target(name: "SegueCore", dependencies: ["CUtf8proc"]),
    .target(name: "SegueSystem", dependencies: ["SegueCore", "CSystem"]),
    .target(name: "SegueStore", dependencies: ["SegueCore", "SegueSystem", "CSQLite"]),
    .systemLibrary(name: "CSQLite"),
    .target(name: "CSystem"),
    .systemLibrary(name: "CUtf8proc"),
  ]
)
