package io.canopy.broker.server;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import java.util.List;

/**
 * Netty's decoder, which keeps a frame until it is whole, made to count that and to wait for room.
 */
final class WebSocketDecoder extends WebSocket13FrameDecoder {
  private final FrameReceiver receiver;

  WebSocketDecoder(WebSocketDecoderConfig config, FrameReceiver receiver) {
    super(config);
    this.receiver = receiver;
    setCumulator(COMPOSITE_CUMULATOR); // The usual one would stay as large as it once was.
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) throws Exception {
    receiver.hear(bytes instanceof ByteBuf buffer ? buffer.readableBytes() : 0);
    super.channelRead(context, bytes);
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> frames)
      throws Exception {
    super.decode(context, in, frames);
    receiver.carry(frames.isEmpty() ? in.readableBytes() : 0);
  }

  /** Unlike the inherited method, this does not ask for more input while the receiver is held. */
  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    discardSomeReadBytes();
    context.fireChannelReadComplete();
  }
}
