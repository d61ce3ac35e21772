// swift-tools-version: 6.0
import PackageDescription

let package: Package = Package(
  name: "Jukebox",
  dependencies: [.package(name: "Segue", path: "../..")],
  targets: [
    .executableTarget(
      name: "jukebox",
      dependencies: [.product(name: "SegueKit", package: "Segue")],
      path: "Sources")
  ]
)
