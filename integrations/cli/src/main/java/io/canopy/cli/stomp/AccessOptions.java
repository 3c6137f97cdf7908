package io.canopy.cli.stomp;

import io.canopy.broker.Broker;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Who may use a router. */
final class AccessOptions {
  @Option(
      names = "--logins",
      paramLabel = "FILE",
      description = "Lines of 'name: passcode'. Clients and links then need one of them.")
  private @Nullable String logins;

  @Option(
      names = "--link-login",
      paramLabel = "NAME",
      description = "Which of the logins this router gives to those that it links to.")
  private @Nullable String linkLogin;

  @Option(
      names = "--admin",
      paramLabel = "NAME",
      description = "A login that may change the router-wide filter. May be repeated.")
  private List<String> admins = new ArrayList<>();

  @Option(
      names = "--allow-origin",
      paramLabel = "ORIGIN",
      description = "Lets pages of this origin open a WebSocket. May be repeated.")
  private List<String> origins = new ArrayList<>();

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "A PEM certificate chain. The port and the links then use TLS.")
  private @Nullable Path certificates;

  @Option(names = "--tls-key", paramLabel = "FILE", description = "Its PEM private key (PKCS #8).")
  private @Nullable Path key;

  @Option(
      names = "--tls-trust",
      paramLabel = "FILE",
      description = "PEM certificates for links to trust (default: the JVM's). They then use TLS.")
  private @Nullable Path trusted;

  void applyTo(Broker.Builder router, Terminal terminal) throws BadInputException {
    if (certificates != null && key != null) {
      router.tls(certificates, key);
    } else if (certificates != null || key != null) {
      throw new IllegalArgumentException("--tls-cert and --tls-key go together");
    }
    if (trusted != null) {
      router.trust(trusted);
    }
    if (logins != null) {
      LoginFile.read(terminal, logins).forEach(router::login);
    }
    if (linkLogin != null) {
      router.linkLogin(linkLogin);
    }
    admins.forEach(router::admin);
    origins.forEach(router::allowOrigin);
  }
}
