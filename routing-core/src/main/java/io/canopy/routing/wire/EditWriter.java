package io.canopy.routing.wire;

import io.canopy.routing.wire.CopyFinder.Copy;

/**
 * Writes spellings as {@linkplain Step steps} that copy from the sources and insert what is new.
 */
final class EditWriter {
  private final Sources sources;
  private final CopyFinder finder;
  private final Output out;
  private int cursor;
  private long copied;

  EditWriter(Sources sources, Output out) {
    this.sources = sources;
    this.finder = new CopyFinder(sources);
    this.out = out;
  }

  void write(byte[] spelling) {
    int done = 0;
    for (Copy found : finder.find(spelling, cursor)) {
      Copy copy = allowed(found, found.at() - done);
      if (copy.from() != cursor) {
        out.unsigned(Step.of(Step.SEEK, Output.zigzag(copy.from() - cursor)));
      }
      cursor = copy.from() + copy.length();
      copied += copy.length();
      if (copy.end() == spelling.length && cursor == sources.endOf(copy.from())) {
        insert(Step.INSERT_THEN_REST, spelling, done, copy.at());
        return;
      }
      if (copy.at() > done) {
        insert(Step.INSERT, spelling, done, copy.at());
      }
      out.unsigned(Step.of(Step.COPY, copy.length()));
      done = copy.end();
    }
    insert(Step.INSERT_LAST, spelling, done, spelling.length);
  }

  /**
   * Shortens a copy from its start until the reader's {@linkplain Sources#allowance limit on
   * copying} allows it. The bytes cut off are inserted, which lengthens the message and so raises
   * the limit.
   */
  private Copy allowed(Copy copy, int insertedBefore) {
    long excess = copied + copy.length() - sources.allowance(out.size() + insertedBefore);
    int cut = excess <= 0 ? 0 : (int) ((excess + Sources.GROWTH) / (Sources.GROWTH + 1));
    return new Copy(copy.at() + cut, copy.from() + cut, copy.length() - cut);
  }

  private void insert(int kind, byte[] spelling, int from, int to) {
    out.unsigned(Step.of(kind, to - from));
    out.bytes(spelling, from, to - from);
  }
}
