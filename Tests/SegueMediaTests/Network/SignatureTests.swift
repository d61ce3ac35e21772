import SegueCore
import Testing

@testable import SegueMedia

/// None of these addresses is fetched.
struct SignatureTests {
  private func signature(by method: Server.LoginMethod) throws -> Signature {
    var server = try Server(typed: "https://localhost", user: "a n&a")
    server.loginMethod = method
    return try Login(to: server, secret: .given(Secret("ses ame&é"))).signature()
  }

  @Test func eachTokenHasItsOwnSalt() throws {
    #expect(try signature(by: .token).proof != signature(by: .token).proof)
  }

  @Test(arguments: [Server.LoginMethod.key, .token, .password])
  func aRedirectLosesTheLoginAndKeepsTheRest(method: Server.LoginMethod) throws {
    let signature = try signature(by: method)
    let plain = try #require(WebAddress("https://localhost:1/song?t=its-own&id=1"))
    #expect(try signature.removed(from: signature.added(to: plain)) == plain)
  }

  @Test(arguments: [Server.LoginMethod.key, .token, .password])
  func aRedirectThatWrapsTheLoginIsRefused(method: Server.LoginMethod) throws {
    let signature = try signature(by: method)
    let wrapped = URLSyntax.escaped("/rest?" + signature.parameters.joined(separator: "&"))
    let target = try #require(WebAddress("https://localhost:1/login?then=" + wrapped))
    #expect(throws: Failure.self) { try signature.removed(from: target) }
  }
}
