package io.canopy.format.file;

import com.google.common.base.Throwables;
import io.canopy.filter.Notification;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Runs another reader one batch ahead, on a thread of its own. Events and faults keep their order.
 */
public final class ReadingAhead implements EventSource {
  // A batch is large enough to make the hand-over cheap, and small enough to bound memory.
  private static final int MOST_EVENTS = 256;
  private static final int MOST_CHARACTERS = 1 << 20;

  /** An event or a fault. A step with neither is the end of the file. */
  private record Step(
      @Nullable Notification event, long line, String text, @Nullable Exception fault) {
    static final Step END = new Step(null, 0, "", null);

    boolean isLast() {
      return event == null && !(fault instanceof BadRecordException);
    }
  }

  private final EventSource source;
  private final ExecutorService worker = Executors.newSingleThreadExecutor(ReadingAhead::daemon);
  private Future<List<Step>> coming;
  private Iterator<Step> batch = Collections.emptyIterator();
  private Step step = Step.END;
  private boolean ended;

  public ReadingAhead(EventSource source) {
    this.source = source;
    this.coming = worker.submit(() -> readBatch(source));
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "canopy-reader");
    thread.setDaemon(true);
    return thread;
  }

  private static List<Step> readBatch(EventSource source) {
    List<Step> steps = new ArrayList<>();
    long characters = 0;
    Step last;
    do {
      last = readOne(source);
      steps.add(last);
      characters += last.text().length();
    } while (!last.isLast() && steps.size() < MOST_EVENTS && characters < MOST_CHARACTERS);
    return steps;
  }

  private static Step readOne(EventSource source) {
    try {
      Notification event = source.next();
      return event == null ? Step.END : new Step(event, source.line(), source.text(), null);
    } catch (BadRecordException | IOException fault) {
      return new Step(null, 0, "", fault);
    }
  }

  @Override
  public @Nullable Notification next() throws IOException {
    if (!batch.hasNext() && !ended) {
      List<Step> steps = await();
      batch = steps.iterator();
      ended = steps.get(steps.size() - 1).isLast();
      coming = ended ? coming : worker.submit(() -> readBatch(source));
    }
    step = batch.hasNext() ? batch.next() : Step.END;
    if (step.fault() instanceof IOException failure) {
      throw failure;
    } else if (step.fault() instanceof BadRecordException bad) {
      throw bad;
    }
    return step.event();
  }

  private List<Step> await() throws IOException {
    try {
      return coming.get();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while reading events");
    } catch (ExecutionException failure) {
      if (failure.getCause() != null) {
        Throwables.throwIfUnchecked(failure.getCause());
      }
      throw new IOException(failure);
    }
  }

  @Override
  public Optional<String> advice() {
    return source.advice();
  }

  @Override
  public long line() {
    return step.line();
  }

  @Override
  public String text() {
    return step.text();
  }

  /** The source is for one thread, so the batch that is being read is finished first. */
  @Override
  public void close() throws IOException {
    worker.shutdown();
    try (source) {
      await();
    }
  }
}
