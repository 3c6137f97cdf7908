package io.canopy.broker.server;

import io.canopy.broker.route.Edge;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.StompClient;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Keeps up this router's end of a link that it was told to make. */
final class Dialler extends Upstream {
  Dialler(Server server, InetSocketAddress address) {
    super(server, "the link to", address);
  }

  @Override
  void serve(InetSocketAddress resolved) throws IOException, InterruptedException {
    Handshake handshake = new Handshake(resolved);
    ChannelFuture connected =
        new Bootstrap()
            .group(server.loops)
            .channel(NioSocketChannel.class)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
            .handler(handshake)
            .connect(resolved)
            .await();
    if (!connected.isSuccess()) {
      throw new IOException(connected.cause());
    }
    handshake.outcome.await();
    if (handshake.failure != null) {
      throw new IOException(handshake.failure);
    }
    connected.channel().closeFuture().await();
  }

  /** The session from the moment of connecting to the other router's answer. */
  private final class Handshake extends ChannelInboundHandlerAdapter {
    final CountDownLatch outcome = new CountDownLatch(1);
    private final InetSocketAddress address;
    @Nullable String failure;

    Handshake(InetSocketAddress address) {
      this.address = address;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
      SocketChannel channel = (SocketChannel) context.channel();
      Access access = server.settings.access();
      SslContext tls = access.linkTls();
      if (tls != null) {
        channel
            .pipeline()
            .addLast(tls.newHandler(channel.alloc(), address.getHostString(), address.getPort()));
      }
      Connection connection = server.adopt(channel);
      connection.enter(
          new Session() {
            @Override
            public void receive(Frame answer) {
              String edge = answer.header(Names.LINK);
              if (edge != null) {
                LinkSession.start(connection, Edge.parse(edge), answer, name);
                outcome.countDown();
              } else if (answer.command().equals("ERROR")) {
                connection.abort("it says: " + answer.header("message"));
              } else {
                connection.abort("it is no Canopy router");
              }
            }

            @Override
            public void ended(String cause) {
              failure = cause;
              outcome.countDown();
            }
          });
      connection.after(
          Duration.ofMillis(CONNECT_MILLIS), () -> connection.abort("it does not answer"));
      String login = access.linkLogin();
      connection.send(
          StompClient.greeting(address.getHostString())
              .with("login", login)
              .with("passcode", login == null ? null : access.passcodes().get(login))
              .with(Names.LINK, server.overlay.propose())
              .with(Names.CHANGES, Updates.VERSION));
    }
  }
}
