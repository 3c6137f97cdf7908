package io.canopy.broker.server;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.BaseEncoding;
import io.canopy.broker.stomp.Frame;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;

/** Answers one HTTP request: for metrics, for health, or to go on as a WebSocket. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the channel.
final class HttpRoutes extends SimpleChannelInboundHandler<FullHttpRequest> {
  private static final String BASIC = "Basic ";

  private final Connection connection;
  private final BrokerSettings settings;

  HttpRoutes(Connection connection) {
    this.connection = connection;
    this.settings = connection.server.settings;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
    if (!request.decoderResult().isSuccess()) {
      answer(response(BAD_REQUEST, "this is neither a STOMP frame nor an HTTP request\n"));
    } else if (request.headers().contains(HttpHeaderNames.UPGRADE, "websocket", true)) {
      upgrade(context, request);
    } else {
      answer(page(request));
    }
  }

  private FullHttpResponse page(FullHttpRequest request) {
    if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
      FullHttpResponse refusal = response(METHOD_NOT_ALLOWED, "only GET and HEAD are allowed\n");
      refusal.headers().set(HttpHeaderNames.ALLOW, "GET, HEAD");
      return refusal;
    }
    return switch (new QueryStringDecoder(request.uri()).rawPath()) {
      case "/health" -> response(OK, "ok\n");
      case "/metrics" -> metrics(request);
      default -> response(NOT_FOUND, "there are /health, /metrics, and STOMP over WebSocket\n");
    };
  }

  private FullHttpResponse metrics(FullHttpRequest request) {
    FullHttpResponse response;
    if (isLoggedIn(request.headers().get(HttpHeaderNames.AUTHORIZATION, ""))) {
      response = response(OK, connection.server.metrics.exposition());
      response
          .headers()
          .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8");
    } else {
      response = response(UNAUTHORIZED, "the metrics need a login\n");
      response.headers().set(HttpHeaderNames.WWW_AUTHENTICATE, "Basic realm=\"canopy\"");
    }
    return response;
  }

  private boolean isLoggedIn(String authorization) {
    boolean isBasic = authorization.regionMatches(true, 0, BASIC, 0, BASIC.length());
    String encoded = isBasic ? authorization.substring(BASIC.length()).strip() : "";
    BaseEncoding base64 = BaseEncoding.base64();
    String pair = base64.canDecode(encoded) ? new String(base64.decode(encoded), UTF_8) : "";
    int colon = pair.indexOf(':');
    return colon < 0
        ? settings.access().isOpen()
        : settings.access().admits(pair.substring(0, colon), pair.substring(colon + 1));
  }

  private void upgrade(ChannelHandlerContext context, FullHttpRequest request) {
    String origin = request.headers().get(HttpHeaderNames.ORIGIN);
    if (!settings.access().allowsOrigin(origin)) {
      String cause = "the origin " + Frame.quote(origin) + " is not among the allowed origins";
      // A page is not shown the answer, so the operator is told.
      connection.server.notice(
          connection
              + " is turned away: "
              + cause
              + "; --allow-origin "
              + Frame.quote(origin)
              + " would admit it");
      answer(response(FORBIDDEN, cause + "\n"));
      return;
    }
    WebSocketDecoderConfig decoding =
        WebSocketDecoderConfig.newBuilder()
            .maxFramePayloadLength(settings.bounds().maxFrameSize())
            .closeOnProtocolViolation(false)
            .build();
    String offered = String.join(",", request.headers().getAll("sec-websocket-protocol"));
    // Netty would take the client's first choice, which is usually the oldest.
    String protocol =
        offered.contains("v12.stomp")
            ? "v12.stomp"
            : offered.contains("v11.stomp") ? "v11.stomp" : "v10.stomp,stomp";
    try {
      new WebSocketServerHandshaker13(request.uri(), protocol, decoding) {
        @Override
        protected WebSocketFrameDecoder newWebsocketDecoder() {
          return new WebSocketDecoder(decoding, connection.receiver);
        }
      }.handshake(context.channel(), request);
      context.pipeline().replace(this, null, new WebSocketMessages(connection));
      connection.useWebSocket();
    } catch (WebSocketHandshakeException refused) {
      answer(response(BAD_REQUEST, refused.getMessage() + "\n"));
    }
  }

  private static FullHttpResponse response(HttpResponseStatus status, String text) {
    FullHttpResponse response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer(text, UTF_8));
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; charset=utf-8")
        .set(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes())
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
    return response;
  }

  private void answer(FullHttpResponse response) {
    connection.channel.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
  }
}
