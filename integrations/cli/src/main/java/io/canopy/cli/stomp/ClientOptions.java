package io.canopy.cli.stomp;

import com.google.common.collect.Iterables;
import com.google.common.net.HostAndPort;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.StompClient;
import io.canopy.broker.stomp.StompException;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which router a command talks to, and as whom. */
final class ClientOptions {
  private static final String PASSCODE_VARIABLE = "CANOPY_PASSCODE";

  /** A router is given up after so many of its heart-beats are missed. */
  private static final int MISSED_BEATS = 4;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "The router (default: ${DEFAULT-VALUE}).")
  private String host = "127.0.0.1";

  @Option(
      names = "--port",
      paramLabel = "P",
      converter = NetworkValues.Port.class,
      description = "Its port (default: ${DEFAULT-VALUE}).")
  private int port = NetworkValues.USUAL_PORT;

  @Option(
      names = "--login",
      paramLabel = "NAME",
      description = "Logs in, with the passcode in --logins or else in " + PASSCODE_VARIABLE + ".")
  private @Nullable String login;

  @Option(
      names = "--logins",
      paramLabel = "FILE",
      description = "Lines of 'name: passcode'. If there is one, it needs no --login.")
  private @Nullable String logins;

  @Option(names = "--tls", description = "Uses TLS.")
  private boolean tls;

  @Option(
      names = "--tls-trust",
      paramLabel = "FILE",
      description = "Uses TLS, and trusts these PEM certificates in place of the JVM's.")
  private @Nullable Path trusted;

  /** What a command does with the router. */
  interface Conversation {
    void run(StompClient router) throws IOException;
  }

  /**
   * Logs in and holds a conversation. It asks for heart-beats this often, or with zero for none.
   */
  void talk(Terminal terminal, Duration beat, Conversation conversation)
      throws BadInputException, Terminal.OutputException {
    Frame greeting = greeting(terminal).with("heart-beat", "0," + beat.toMillis());
    String router = "the router at " + HostAndPort.fromParts(host, port);
    boolean isSecure = tls || trusted != null;
    String failed = "cannot connect to " + router;
    String hint = "";
    try (StompClient client =
        new StompClient(
            isSecure
                ? StompClient.dialSecurely(host, port, trusted)
                : StompClient.dial(host, port))) {
      hint = isSecure ? "; see --tls and --tls-trust" : "; if it uses TLS, write --tls";
      client.logIn(greeting, beat.multipliedBy(MISSED_BEATS));
      failed = "lost " + router;
      hint = "";
      conversation.run(client);
    } catch (Terminal.OutputException failure) {
      throw failure;
    } catch (StompException refusal) {
      throw new BadInputException(router + " says: " + refusal.getMessage());
    } catch (UnknownHostException unknown) {
      throw new BadInputException(failed + ": the host is unknown");
    } catch (IOException failure) {
      throw new BadInputException(failed + ": " + failure.getMessage() + hint);
    }
  }

  private Frame greeting(Terminal terminal) throws BadInputException {
    Frame greeting = StompClient.greeting(host);
    if (logins != null) {
      Map<String, String> passcodes = LoginFile.read(terminal, logins);
      String name =
          login == null && passcodes.size() == 1
              ? Iterables.getOnlyElement(passcodes.keySet())
              : login;
      if (!passcodes.containsKey(name)) {
        throw new BadInputException("--login must name one of the logins in " + logins);
      }
      return greeting.with("login", name).with("passcode", passcodes.get(name));
    } else if (login == null) {
      return greeting;
    }
    String passcode = System.getenv(PASSCODE_VARIABLE);
    if (passcode == null) {
      throw new BadInputException("--login needs --logins, or a passcode in " + PASSCODE_VARIABLE);
    }
    return greeting.with("login", login).with("passcode", passcode);
  }
}
