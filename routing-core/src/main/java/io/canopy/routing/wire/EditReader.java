package io.canopy.routing.wire;

/** Follows the {@linkplain Step steps} that an {@link EditWriter} wrote. */
final class EditReader {
  private final Sources sources;
  private final Input in;
  private final Room room;
  private int cursor;
  private long copied;

  EditReader(Sources sources, Input in, Room room) {
    this.sources = sources;
    this.in = in;
    this.room = room;
  }

  /** Returns the spelling whose first step has been read. */
  byte[] read(long first) {
    Output spelling = new Output();
    for (long step = first; ; step = in.unsigned()) {
      int kind = Step.kind(step);
      long argument = Step.argument(step);
      switch (kind) {
        case Step.COPY -> copy(argument, spelling);
        case Step.SEEK -> move(Input.unzigzag(argument));
        case Step.INSERT, Step.INSERT_LAST, Step.INSERT_THEN_REST -> {
          room.take(argument);
          in.copyTo(spelling, argument);
        }
        default -> throw in.refusal("has a step of no known kind");
      }
      if (kind == Step.INSERT_THEN_REST) {
        copy(sources.endOf(cursor) - cursor, spelling);
      }
      if (kind == Step.INSERT_THEN_REST || kind == Step.INSERT_LAST) {
        return spelling.toByteArray();
      }
    }
  }

  private void copy(long length, Output spelling) {
    int from = cursor;
    move(length);
    copied += length;
    if (copied > sources.allowance(in.position())) {
      throw in.refusal(
          "copies past the limit of what it removes and " + Sources.GROWTH + " times its length");
    }
    room.take(length);
    spelling.bytes(sources.bytes, from, cursor - from);
  }

  private void move(long distance) {
    if (distance < -cursor || distance > sources.bytes.length - cursor) {
      throw in.refusal("copies from outside the filters that it removes");
    }
    cursor += (int) distance;
  }
}
