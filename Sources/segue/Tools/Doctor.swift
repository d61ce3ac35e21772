import SegueAudio
import SegueCore
import SegueMedia
import SegueRemote
import SegueServices
import SegueStore
import SegueSystem

/// Checks all that Segue depends on, and says how to mend what is amiss.
struct Doctor {
  private struct Finding {
    enum Verdict: String {
      case ok, note, problem
    }

    let check: String
    let verdict: Verdict
    let detail: String
  }

  let folders: Folders

  func report(to console: Console) throws -> Reply {
    let findings = [sound, decoders, network, bus, terminal] + config + library
    if console.wantsJSON {
      try console.write(
        findings.map {
          JSON(["check": $0.check, "status": $0.verdict.rawValue, "detail": $0.detail])
        }.json.text + "\n")
    } else {
      try console.write(
        findings.map {
          "\($0.verdict.rawValue.filled(to: 9))\($0.check.filled(to: 14))\($0.detail.withoutControls)\n"
        }
        .joined())
    }
    var reply = Reply.written
    reply.isFailure = findings.contains { $0.verdict == .problem }
    return reply
  }

  private func check(_ name: String, _ look: () throws -> String) -> Finding {
    do { return Finding(check: name, verdict: .ok, detail: try look()) } catch {
      return Finding(check: name, verdict: .problem, detail: Failure(error).message)
    }
  }

  private var sound: Finding {
    check("sound server") {
      let devices = try PulseConnection.devices()
      guard !devices.isEmpty else {
        throw Failure("It has no output device. Check your sound settings.")
      }
      return devices.map(\.label).joined(separator: ", ")
    }
  }

  private var decoders: Finding {
    check("decoders") {
      if let problem = Decoders.problem { throw problem }
      return "libmpg123 for MP3, libav for all else"
    }
  }

  private var network: Finding {
    check("streams") {
      _ = try HTTPClient()
      return "libcurl is installed"
    }
  }

  private var bus: Finding {
    MPRISService.isBusThere
      ? Finding(
        check: "bus", verdict: .ok, detail: "Media keys and status bars can reach Segue over MPRIS")
      : Finding(
        check: "bus", verdict: .note,
        detail:
          "No session bus, so no MPRIS. Start Segue from your desktop session, or set DBUS_SESSION_BUS_ADDRESS."
      )
  }

  private var terminal: Finding {
    guard let name = Environment["TERM"], name != "dumb" else {
      return Finding(
        check: "terminal", verdict: .note,
        detail: "TERM names no full-screen terminal. Set it, for example to xterm-256color.")
    }
    let locale = (Environment["LC_ALL"] ?? Environment["LC_CTYPE"] ?? Environment["LANG"] ?? "")
      .text.lowercased()
    return locale.contains("utf")
      ? Finding(check: "terminal", verdict: .ok, detail: "\(name), UTF-8")
      : Finding(
        check: "terminal", verdict: .note,
        detail: "\(name), without UTF-8, so only ASCII is shown. Set LANG=C.UTF-8.")
  }

  private var config: [Finding] {
    let problems = Config(readingFrom: folders.configFile).problems.map {
      Finding(check: "config", verdict: .problem, detail: $0)
    }
    return problems.isEmpty
      ? [
        Finding(
          check: "config", verdict: .ok,
          detail: FileSystem.exists(folders.configFile)
            ? folders.configFile.description : "The defaults")
      ] : problems
  }

  private var library: [Finding] {
    var sources: [Source] = []
    let database = check("database") {
      let library = try Library(path: folders.library)
      if let problem = try library.problems().first {
        throw Failure("\(problem). \"segue restore\" goes back to the latest backup.")
      }
      guard !library.isReadOnly else {
        throw Failure("\(folders.data) is read-only, so nothing can be saved. Make it writable.")
      }
      sources = try library.read { try $0.sources.counted() }
      return "\(folders.library), \(Wording.count(sources.reduce(0) { $0 + $1.songs }, "song"))"
    }
    let none =
      sources.isEmpty && database.verdict == .ok
      ? [
        Finding(
          check: "sources", verdict: .note, detail: "None yet. \"segue import FOLDER\" adds one.")
      ] : []
    return [database] + none + sources.map { source in check("source") { try describe(source) } }
  }

  private func describe(_ source: Source) throws -> String {
    let advice = "Mount its drive and run \"segue sync\", or use \"segue source move\"."
    let isThere = try Thread.attempt(within: 5) { FileSystem.exists(source.path) }
    if let problem = isThere == nil
      ? "It is not responding" : isThere == false ? "It is not there" : source.problem
    {
      throw Failure("\(source.path) is offline (\(problem)). \(advice)")
    }
    let notes = [
      (source.missing, "missing (\"segue clean\" removes them)"),
      (source.skipped, "skipped (see \"segue list skipped\")"),
    ].filter { $0.0 > 0 }
    return
      (["\(source.path), \(Wording.count(source.songs, "song"))"]
      + notes.map { "\(Wording.number($0)) \($1)" })
      .joined(separator: ", ")
  }
}
