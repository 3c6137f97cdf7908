package io.canopy.nats.wire;

import static com.google.common.base.Preconditions.checkArgument;

import io.canopy.filter.internal.OlderReaders;
import io.canopy.nats.wire.Interest.Matching;
import io.canopy.nats.wire.Interest.Thinned;
import io.canopy.routing.bus.dispatch.TypeNames;
import io.canopy.routing.thin.stream.OlderSources;
import java.nio.BufferUnderflowException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;

/**
 * The payload of one NATS message. Any message shows that its sender lives, and whether the
 * receiver has missed an announcement.
 *
 * @param version how many changes the sender has announced; at 0 it has no interests
 * @param leaseMillis for how long the sender may be silent before it counts as dead. It also tells
 *     what the sender reads: see {@link #leaseOf}.
 */
public record Envelope(long sender, long version, long leaseMillis, Message message) {
  /** More than an envelope adds to the bytes of a piece, or to the numbers of a roster. */
  public static final int OVERHEAD = 64;

  /** "Canopy", a zero, and the edition of the protocol. */
  private static final long MAGIC = 0x43616e6f7079_00_01L;

  /** How many heartbeats in a row may be missed. */
  private static final int LEASE = 5;

  /**
   * Returns the lease of a node that reads {@link Message.Encoded}: a millisecond short of five
   * heartbeats. That of release 1.0 is exactly five. That release refuses an envelope with any new
   * field, so the lease is the only place where every message can carry this flag.
   */
  public static long leaseOf(Duration heartbeat) {
    return LEASE * heartbeat.toMillis() - 1;
  }

  /** Tells whether the sender reads {@link Message.Encoded}. */
  public boolean readsEncoded() {
    return leaseMillis % LEASE == LEASE - 1;
  }

  /** Returns the bytes, or throws {@link IllegalArgumentException} for too deep an event. */
  public byte[] encode() {
    EnvelopeOutput out =
        new EnvelopeOutput().number(MAGIC).number(sender).number(version).number(leaseMillis);
    if (message instanceof Message.Raised raised) {
      out.tag('E').number(raised.number()).list(raised.subscriptions(), out::number);
      PlainValues.write(raised.fields(), out.text(raised.type()));
    } else if (message instanceof Message.Change change) {
      write(change.added(), out.tag('C'));
      write(change.removed(), out);
    } else if (message instanceof Message.Encoded encoded) {
      write(encoded, out.tag('c'));
    } else if (message instanceof Message.Whole whole) {
      if (whole.snapshots().isEmpty()) {
        out.tag('W');
      } else {
        out.tag('S').list(whole.snapshots(), snapshot -> write(snapshot, out));
      }
      write(whole.interests(), out);
    } else if (message instanceof Message.Beat beat) {
      out.tag(beat.wantsAck() ? 'B' : 'b').number(beat.number());
    } else if (message instanceof Message.Ack ack) {
      out.tag('A').number(ack.beat());
    } else if (message instanceof Message.Roster roster) {
      out.tag('R').list(roster.nodes(), out::number);
    } else if (message instanceof Message.Piece piece) {
      out.tag('P').number(piece.series()).count(piece.index()).count(piece.count());
      out.bytes(piece.bytes());
    } else if (message instanceof Message.Resync) {
      out.tag('w');
    } else {
      out.tag(message instanceof Message.RollCall ? 'r' : 'X');
    }
    return out.toByteArray();
  }

  private static void write(Message.Encoded encoded, EnvelopeOutput out) {
    out.text(encoded.type()).bytes(encoded.changes()).list(encoded.groups(), out::number);
  }

  private static void write(Collection<Interest> interests, EnvelopeOutput out) {
    out.list(
        interests,
        interest -> {
          out.text(interest.type());
          if (interest instanceof Matching matching) {
            out.tag('M').text(OlderReaders.print(matching.filter())).number(matching.group());
          } else if (interest instanceof Thinned thinned) {
            out.tag('T')
                .text(OlderSources.print(thinned.specification()))
                .number(thinned.subscription());
          }
        });
  }

  /** Reads an envelope whole, or throws {@link IllegalArgumentException} with what is wrong. */
  public static Envelope decode(byte[] bytes) {
    EnvelopeInput in = new EnvelopeInput(bytes);
    try {
      checkArgument(in.number() == MAGIC, "it is not of this edition of Canopy's protocol");
      Envelope envelope = new Envelope(in.number(), in.number(), in.number(), readMessage(in));
      checkArgument(in.isAtEnd(), "it has bytes after its end");
      return envelope;
    } catch (BufferUnderflowException tooShort) {
      throw new IllegalArgumentException("it ends too soon", tooShort);
    }
  }

  private static Message readMessage(EnvelopeInput in) {
    char tag = in.tag();
    return switch (tag) {
      case 'E' ->
          new Message.Raised(in.number(), in.list(in::number), readType(in), PlainValues.read(in));
      case 'C' -> new Message.Change(readInterests(in), readInterests(in));
      case 'c' -> readEncoded(in);
      case 'W' -> new Message.Whole(List.of(), readInterests(in));
      case 'S' -> new Message.Whole(in.list(() -> readEncoded(in)), readInterests(in));
      case 'w' -> new Message.Resync();
      case 'B', 'b' -> new Message.Beat(in.number(), tag == 'B');
      case 'A' -> new Message.Ack(in.number());
      case 'R' -> new Message.Roster(in.list(in::number));
      case 'r' -> new Message.RollCall();
      case 'X' -> new Message.Bye();
      case 'P' -> new Message.Piece(in.number(), in.count(), in.count(), in.bytes());
      default -> throw new IllegalArgumentException("it is of no known kind");
    };
  }

  private static Message.Encoded readEncoded(EnvelopeInput in) {
    return new Message.Encoded(readType(in), in.bytes(), in.list(in::number));
  }

  private static List<Interest> readInterests(EnvelopeInput in) {
    return in.list(
        () -> {
          String type = readType(in);
          return switch (in.tag()) {
            case 'M' -> new Matching(type, OlderReaders.parse(in.text()), in.number());
            case 'T' -> new Thinned(type, OlderSources.parse(in.text()), in.number());
            default -> throw new IllegalArgumentException("it has an interest of no known kind");
          };
        });
  }

  private static String readType(EnvelopeInput in) {
    return TypeNames.check(in.text(), "type name");
  }
}
