import SegueAudio
import SegueCore
import SegueMedia
import SegueRemote
import SegueServices
import SegueStore
import SegueSystem

/// Checks all that Segue depends on, and says how to mend what is amiss.
struct Doctor {
  /// A source that takes longer to say whether it is there is on a mount that hangs.
  private static let sourceSeconds: Double = 5

  let folders: Folders

  func report(to console: Console) throws -> Reply {
    var findings = [checkSound(), checkDecoders(), checkNetwork(), checkBus(), checkTerminal()]
    findings += checkConfig()
    findings += checkLibrary()

    let text = console.wantsJSON ? findings.json.text : findings.map(\.line).joined(separator: "\n")
    try console.write(text + "\n")
    var reply = Reply.written
    reply.isFailure = findings.contains { $0.verdict == .problem }
    return reply
  }
}

// MARK: - The machine

extension Doctor {
  private func checkSound() -> Finding {
    Finding("sound server") {
      let devices = try PulseConnection.devices()
      guard !devices.isEmpty else {
        throw Failure("It has no output device. Check your sound settings.")
      }
      return devices.map(\.label).joined(separator: ", ")
    }
  }

  private func checkDecoders() -> Finding {
    Finding("decoders") {
      if let problem = Decoders.problem { throw problem }
      return "libmpg123 for MP3, libav for all else"
    }
  }

  private func checkNetwork() -> Finding {
    Finding("streams") {
      _ = try HTTPClient()
      return "libcurl is installed"
    }
  }

  private func checkBus() -> Finding {
    guard MPRISService.isBusThere else {
      let advice = "Start Segue from your desktop session, or set DBUS_SESSION_BUS_ADDRESS."
      return Finding("bus", .note, "No session bus, so no MPRIS. \(advice)")
    }
    return Finding("bus", .ok, "Media keys and status bars can reach Segue over MPRIS")
  }

  private func checkTerminal() -> Finding {
    guard let name = Environment["TERM"], name != "dumb" else {
      let advice = "Set it, for example to xterm-256color."
      return Finding("terminal", .note, "TERM names no full-screen terminal. \(advice)")
    }
    let locale = Environment["LC_ALL"] ?? Environment["LC_CTYPE"] ?? Environment["LANG"]
    guard let locale, locale.text.lowercased().contains("utf") else {
      let advice = "Set LANG=C.UTF-8."
      return Finding("terminal", .note, "\(name), without UTF-8, so only ASCII is shown. \(advice)")
    }
    return Finding("terminal", .ok, "\(name), UTF-8")
  }
}

// MARK: - The listener's files

extension Doctor {
  private func checkConfig() -> [Finding] {
    let file = folders.configFile
    let problems = Config(readingFrom: file).problems
    guard problems.isEmpty else { return problems.map { Finding("config", .problem, $0) } }
    return [Finding("config", .ok, FileSystem.exists(file) ? file.description : "The defaults")]
  }

  private func checkLibrary() -> [Finding] {
    // Opening it would migrate it under a player that cannot read the new format.
    if Migration.mayBeDue(at: folders.library), ControlSocket(folders: folders).connect() != nil {
      let advice = "An older Segue is playing from it. After \"segue quit\" it will be upgraded."
      return [Finding("database", .note, advice)]
    }
    do {
      let library = try healthyLibrary()
      let sources = try library.read { try $0.sources.counted() }
      let account = try library.read { try $0.scrobbles.account() }
      return check(sources) + check(account)
    } catch {
      return [Finding("database", .problem, Failure(error).message)]
    }
  }

  private func healthyLibrary() throws -> Library {
    let library = try Library(path: folders.library)
    if let problem = try library.problems().first {
      throw Failure("\(problem). \"segue restore\" goes back to the latest backup.")
    }
    guard !library.isReadOnly else {
      throw Failure("\(folders.data) is read-only, so nothing can be saved. Make it writable.")
    }
    return library
  }

  private func check(_ account: ScrobbleAccount?) -> [Finding] {
    guard let account else { return [] }
    let address = account.service.address.description
    guard let problem = account.problem else { return [Finding("scrobbling", .ok, address)] }
    return [Finding("scrobbling", .note, "Listens are waiting for \(address): \(problem)")]
  }

  private func check(_ sources: [Source]) -> [Finding] {
    let songs = Wording.count(sources.map(\.songs).reduce(0, +), "song")
    let database = Finding("database", .ok, "\(folders.library), \(songs)")
    guard !sources.isEmpty else {
      return [database, Finding("sources", .note, "None yet. \"segue import FOLDER\" adds one.")]
    }
    return [database] + sources.map(check) + sources.flatMap(\.awayVolumes).map(check)
  }

  private func check(_ source: Source) -> Finding {
    Finding("source") {
      if let reason = try whyOffline(source) {
        let remedy = source.kind == .server ? "Start the server" : "Mount its drive"
        let advice = "\(remedy) and run \"segue sync\", or use \"segue source move\"."
        throw Failure("\(source.path) is offline (\(reason)). \(advice)")
      }
      var parts = [source.path.description, Wording.count(source.songs, "song")]
      if source.missing > 0 {
        parts.append("\(Wording.number(source.missing)) missing (\"segue clean\" removes them)")
      }
      if source.skipped > 0 {
        parts.append("\(Wording.number(source.skipped)) skipped (see \"segue list skipped\")")
      }
      return parts.joined(separator: ", ")
    }
  }

  private func check(_ volume: Volume) -> Finding {
    let advice = "Mount it and run \"segue sync\". If it is gone for good, \"segue remove\" it."
    return Finding(
      "source", .problem, "\(volume.path) is offline (\(volume.problem ?? "")). \(advice)")
  }

  /// Nil if it is online. A server is as its last sync found it.
  private func whyOffline(_ source: Source) throws -> String? {
    guard source.kind == .folder else { return source.problem }
    let answer = try Thread.attempt(within: Self.sourceSeconds) { FileSystem.exists(source.path) }
    guard let isThere = answer else { return Failure.notResponding.message }
    return isThere ? source.problem : "It is not there"
  }
}

// MARK: - Findings

/// One line of the report.
private struct Finding: JSONConvertible {
  enum Verdict: String {
    case ok
    /// Segue works, but could do more.
    case note
    case problem
  }

  private static let verdictWidth: Int = 9
  private static let checkWidth: Int = 14

  let check: String
  let verdict: Verdict
  let detail: String

  init(_ check: String, _ verdict: Verdict, _ detail: String) {
    self.check = check
    self.verdict = verdict
    self.detail = detail
  }

  /// All is well if `look` gives a detail. What it throws is the problem.
  init(_ check: String, look: () throws -> String) {
    do {
      self.init(check, .ok, try look())
    } catch {
      self.init(check, .problem, Failure(error).message)
    }
  }

  var line: String {
    let start = verdict.rawValue.filled(to: Self.verdictWidth) + check.filled(to: Self.checkWidth)
    return start + detail.withoutControls
  }

  var json: JSON { JSON(["check": check, "status": verdict.rawValue, "detail": detail]) }
}
