package io.canopy.filter.set;

/** A set whose two cuts lie at one text: that text, all that start so, or everything else. */
final class OneText extends ValueSet {
  private final Line line;
  private final String text;
  private final boolean isPrefix;

  OneText(Line line, int flags, Cut[] cuts) {
    super(flags);
    this.line = line;
    this.text = (String) cuts[0].value();
    this.isPrefix = cuts[1].side() == Cut.Side.PAST;
  }

  static boolean canHold(Cut[] cuts) {
    return cuts.length == 2
        && cuts[0].side() == Cut.Side.BELOW
        && cuts[0].value() instanceof String text
        && text.equals(cuts[1].value());
  }

  @Override
  public View view() {
    return line;
  }

  @Override
  public boolean isFinite() {
    return !isPrefix && !startsInside();
  }

  @Override
  public boolean isSmall() {
    return cut(0).isSmall();
  }

  @Override
  int cutCount() {
    return 2;
  }

  @Override
  Cut cut(int index) {
    return new Cut(text, index == 0 ? Cut.Side.BELOW : isPrefix ? Cut.Side.PAST : Cut.Side.ABOVE);
  }

  @Override
  public Object value(int index) {
    return text;
  }

  @Override
  public boolean holds(Object place) {
    return startsInside() != (isPrefix ? ((String) place).startsWith(text) : text.equals(place));
  }

  @Override
  boolean enclosesAllOf(ValueSet other) {
    return (other instanceof OneText that && that.isFinite())
        ? holds(that.text)
        : super.enclosesAllOf(other);
  }

  @Override
  boolean hasCutsOf(ValueSet other) {
    return other instanceof OneText that
        && line == that.line
        && isPrefix == that.isPrefix
        && text.equals(that.text);
  }

  @Override
  int hashOfCuts() {
    return Integer.rotateLeft(text.hashCode() * 0x9E3779B9, 15) + (isPrefix ? 1 : 0);
  }
}
