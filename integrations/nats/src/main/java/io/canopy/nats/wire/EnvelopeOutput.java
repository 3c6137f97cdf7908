package io.canopy.nats.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.util.Collection;
import java.util.function.Consumer;

/**
 * Writes what {@link EnvelopeInput} reads. Numbers are big-endian, and a length precedes its
 * content.
 */
final class EnvelopeOutput {
  private static final int USUAL_SIZE = 256;

  private final ByteArrayDataOutput out = ByteStreams.newDataOutput(USUAL_SIZE);

  EnvelopeOutput tag(char tag) {
    out.writeByte(tag);
    return this;
  }

  EnvelopeOutput count(int count) {
    out.writeInt(count);
    return this;
  }

  EnvelopeOutput number(long number) {
    out.writeLong(number);
    return this;
  }

  EnvelopeOutput bytes(byte[] bytes) {
    count(bytes.length).out.write(bytes);
    return this;
  }

  /** Writes UTF-8, but UTF-16 for text with surrogates: UTF-8 cannot hold half of a pair. */
  EnvelopeOutput text(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        tag('6').count(text.length()).out.writeChars(text);
        return this;
      }
    }
    return tag('8').bytes(text.getBytes(UTF_8));
  }

  <T> EnvelopeOutput list(Collection<T> elements, Consumer<T> writer) {
    count(elements.size());
    elements.forEach(writer);
    return this;
  }

  byte[] toByteArray() {
    return out.toByteArray();
  }
}
