package dev.weft.management.mad.sa;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Request;
import dev.weft.management.mad.Transactions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Requests to the SA and to other general services. It waits out a busy agent, and notes each
 * request that comes to nothing.
 */
public final class Questions {
  private static final Transactions.Limits LIMITS =
      new Transactions.Limits(8, TimeUnit.SECONDS.toNanos(1), 3).allowingForSlowDevices();
  private static final long FIRST_PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final int PAUSES = 7;

  private final class Question implements Request {
    private final Consumer<Mad> writer;
    private final Supplier<String> what;
    private final Consumer<Mad> then;
    private final boolean mayBeIgnored;
    private int pauses;

    Question(
        Consumer<Mad> writer, Supplier<String> what, Consumer<Mad> then, boolean mayBeIgnored) {
      this.mayBeIgnored = mayBeIgnored;
      this.writer = writer;
      this.what = what;
      this.then = then;
    }

    @Override
    public void write(Mad mad) {
      writer.accept(mad);
    }

    @Override
    public void onResponse(Mad response) {
      int status = response.get(Mad.STATUS);
      boolean isSa = response.get(Mad.CLASS) == MadClass.SUBNET_ADMINISTRATION;
      if ((status == MadStatus.BUSY || (isSa && status == SaStatus.NO_RESOURCES))
          && pauses < PAUSES) {
        clock.schedule(FIRST_PAUSE_NS << pauses++, () -> transactions.submit(this));
        return;
      }
      if (status == MadStatus.OK) {
        then.accept(response);
      } else if (!isSa || status != SaStatus.NO_RECORDS) {
        problems.add(what.get() + " was refused with " + MadStatus.describe(status));
      }
      end();
    }

    @Override
    public void onTimeout() {
      if (!mayBeIgnored) {
        problems.add(what.get() + " was not answered");
      }
      end();
    }
  }

  private final Transactions transactions;
  private final Clock clock;
  private final List<Consumer<List<String>>> waiting = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private int open;

  /** Takes over the port's responses. */
  public Questions(MadPort port, Clock clock) {
    transactions = new Transactions(port, clock, LIMITS);
    this.clock = clock;
  }

  /** {@code then} gets only a good answer. That the SA has no such record is no problem. */
  public void ask(Consumer<Mad> writer, Supplier<String> what, Consumer<Mad> then) {
    open++;
    transactions.submit(new Question(writer, what, then, false));
  }

  /** The same with an SM_Key. An SA with another key ignores that, so silence is no problem. */
  public void askAsTrusted(
      long smKey, Consumer<Mad> writer, Supplier<String> what, Consumer<Mad> then) {
    open++;
    transactions.submit(
        new Question(writer.andThen(mad -> mad.set(Sa.SM_KEY, smKey)), what, then, true));
  }

  /** Gives {@code then} the problems once no question is left. Ask one first. */
  public void whenDone(Consumer<List<String>> then) {
    waiting.add(then);
  }

  private void end() {
    if (--open == 0) {
      List<String> met = problems.stream().sorted().toList();
      List<Consumer<List<String>>> told = List.copyOf(waiting);
      problems.clear();
      waiting.clear();
      told.forEach(then -> then.accept(met));
    }
  }
}
