package io.canopy.broker.server;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import java.util.List;

/**
 * Lets STOMP and HTTP share a port: an HTTP request has a space after its first word, and a STOMP
 * frame has a line break.
 */
final class PortSharing extends ByteToMessageDecoder {
  private static final int LONGEST_METHOD = "OPTIONS".length();

  /** No route reads a body, so a request gets little memory for one. */
  private static final int LARGEST_REQUEST_BODY = 1 << 10;

  private final Connection connection;

  PortSharing(Connection connection) {
    this.connection = connection;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
    int end = in.forEachByte(unit -> unit >= 'A' && unit <= 'Z');
    if (end < 0 && in.readableBytes() <= LONGEST_METHOD) {
      return;
    }
    if (end > in.readerIndex() && in.getByte(end) == ' ') {
      context
          .pipeline()
          .addAfter(context.name(), null, new HttpRoutes(connection))
          .addAfter(context.name(), null, new HttpObjectAggregator(LARGEST_REQUEST_BODY))
          .addAfter(context.name(), null, new HttpServerCodec());
    }
    context.pipeline().remove(this);
  }
}
