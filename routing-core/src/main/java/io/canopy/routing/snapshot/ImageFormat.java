package io.canopy.routing.snapshot;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.share.ShareImage;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.StageLayout;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.structure.Lineage;
import io.canopy.routing.table.Standing;
import io.canopy.routing.table.TableImage;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Writes a {@link TableImage} and reads it again. Each record is its components in order, and one
 * that may be absent comes after a flag.
 */
public final class ImageFormat<I> {
  private static final List<Standing> STANDINGS =
      List.of(Standing.PEER, Standing.PARENT, Standing.CHILD);
  private static final List<ShareImage.Phase> PHASES =
      List.of(ShareImage.Phase.SHARING, ShareImage.Phase.LEAVING, ShareImage.Phase.APART);

  /** A budget is the table's own, or two numbers, or one that counts with a user's function. */
  private static final int USUAL = 0;

  private static final int PRINTED = 1;
  private static final int MEASURED = 2;

  private final Function<I, byte[]> bytesOfName;
  private final Function<byte[], I> nameOfBytes;
  private final BudgetMeter usualBudget;

  public ImageFormat(
      Function<I, byte[]> bytesOfName, Function<byte[], I> nameOfBytes, BudgetMeter usualBudget) {
    this.bytesOfName = bytesOfName;
    this.nameOfBytes = nameOfBytes;
    this.usualBudget = usualBudget;
  }

  public void write(TableImage<I> image, SnapshotOutput out) throws IOException {
    out.text(image.plan());
    out.list(image.holders(), holder -> writeHolder(holder, out));
    out.filters(image.lineage().filters());
    for (int i = 0; i < image.lineage().filters().size(); i++) {
      out.number((long) image.lineage().parents().getInt(i) - Lineage.ROOT);
    }
    writeLayout(image.roots(), out);
  }

  /**
   * Reads an image.
   *
   * @param measured gives the budget of a neighbour that had a function of its own
   */
  public TableImage<I> read(SnapshotInput in, Function<I, BudgetMeter> measured)
      throws IOException {
    String plan = in.text();
    List<TableImage.Holder<I>> holders = in.list(() -> readHolder(in, measured));
    List<Conjunction> nodes = in.conjunctions();
    IntList parents = new IntArrayList(nodes.size());
    for (int i = 0; i < nodes.size(); i++) {
      parents.add(in.atMost(i) + Lineage.ROOT);
    }
    return new TableImage<>(plan, holders, new Lineage(nodes, parents), readLayout(in));
  }

  private void writeHolder(TableImage.Holder<I> holder, SnapshotOutput out) throws IOException {
    out.bytes(bytesOfName.apply(holder.name()));
    out.filters(holder.advertisements());
    writeLayout(holder.local(), out);
    out.flag(holder.link() != null);
    if (holder.link() != null) {
      writeLink(holder.link(), out);
    }
  }

  private TableImage.Holder<I> readHolder(SnapshotInput in, Function<I, BudgetMeter> measured)
      throws IOException {
    I name = nameOfBytes.apply(in.bytes());
    return new TableImage.Holder<>(
        name,
        in.filters(),
        readLayout(in),
        in.flag() ? readLink(in, () -> measured.apply(name)) : null);
  }

  private void writeLink(TableImage.Link link, SnapshotOutput out) throws IOException {
    out.number(STANDINGS.indexOf(link.standing()));
    BudgetMeter budget = link.budget();
    int kind = budget.isSameAs(usualBudget) ? USUAL : budget.countsPrint() ? PRINTED : MEASURED;
    out.number(kind);
    if (kind == PRINTED) {
      out.number(budget.mostFilters());
      out.number(budget.mostCharacters());
    }
    out.filters(link.subscriptions());
    out.filters(link.forwarded());
    out.filters(link.advertised());
    out.filters(link.unsent().added());
    out.filters(link.unsent().removed());
    ShareImage share = link.share();
    out.flag(share != null);
    if (share != null) {
      out.number(PHASES.indexOf(share.phase()));
      out.filters(share.moved());
      writeLayout(share.own(), out);
      writeLayout(share.shared(), out);
      out.filters(share.miscounted());
    }
  }

  private TableImage.Link readLink(SnapshotInput in, Supplier<BudgetMeter> measured)
      throws IOException {
    return new TableImage.Link(
        in.oneOf(STANDINGS),
        switch (in.atMost(MEASURED)) {
          case USUAL -> usualBudget;
          case PRINTED -> new BudgetMeter(in.count(), in.count(), null);
          default -> measured.get();
        },
        in.filters(),
        in.filters(),
        in.conjunctions(),
        readDelta(in),
        in.flag()
            ? new ShareImage(
                in.oneOf(PHASES), in.filters(), readLayout(in), readLayout(in), in.conjunctions())
            : null);
  }

  private static Delta<Filter> readDelta(SnapshotInput in) throws IOException {
    Delta<Filter> delta = Delta.adding(in.filters());
    in.filters().forEach(delta::remove);
    return delta;
  }

  private static void writeLayout(StageLayout layout, SnapshotOutput out) throws IOException {
    writeGroups(layout.exact(), out);
    out.filters(layout.examined());
    out.filters(layout.skipped());
    writeGroups(layout.clusters(), out);
    out.list(layout.joined(), out::filters);
    out.filters(layout.deleted());
  }

  private static StageLayout readLayout(SnapshotInput in) throws IOException {
    return new StageLayout(
        readGroups(in),
        in.conjunctions(),
        in.conjunctions(),
        readGroups(in),
        in.list(in::conjunctions),
        in.conjunctions());
  }

  private static void writeGroups(List<StageLayout.Group> groups, SnapshotOutput out)
      throws IOException {
    out.list(
        groups,
        group -> {
          out.filter(group.merger());
          out.filters(group.parts());
        });
  }

  private static List<StageLayout.Group> readGroups(SnapshotInput in) throws IOException {
    return in.list(() -> new StageLayout.Group(in.conjunction(), in.conjunctions()));
  }
}
