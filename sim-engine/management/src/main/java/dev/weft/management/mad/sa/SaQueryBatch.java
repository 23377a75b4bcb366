package dev.weft.management.mad.sa;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Transactions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A batch of requests to the SA or other general services, and a list of those that failed. */
public final class SaQueryBatch {
  private static final Transactions.Limits LIMITS =
      new Transactions.Limits(8, TimeUnit.SECONDS.toNanos(1), 3).allowingForSlowDevices();
  private static final SaTransactions.Backoff BACKOFF =
      new SaTransactions.Backoff(TimeUnit.MILLISECONDS.toNanos(50), Long.MAX_VALUE, 7, false);

  private final SaTransactions transactions;
  private final List<Consumer<List<String>>> waiting = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private int open;

  /** Takes over the port's responses. */
  public SaQueryBatch(MadPort port, Clock clock) {
    transactions =
        new SaTransactions(new Transactions(port, clock, LIMITS), clock, BACKOFF, () -> true);
  }

  /** {@code then} gets only a good answer. That the SA has no such record is no problem. */
  public void ask(Consumer<Mad> writer, Supplier<String> what, Consumer<Mad> then) {
    open++;
    transactions.ask(
        writer,
        response -> end(response, what, then),
        wasSent -> {
          problems.add(what.get() + " was not answered");
          end();
        });
  }

  /** The same with an SM_Key. An SA with another key ignores that, so silence is no problem. */
  public void askAsTrusted(
      long smKey, Consumer<Mad> writer, Supplier<String> what, Consumer<Mad> then) {
    open++;
    transactions.ask(
        writer.andThen(mad -> mad.set(Sa.SM_KEY, smKey)),
        response -> end(response, what, then),
        wasSent -> end());
  }

  /** Gives {@code then} the problems once no question is left. Ask one first. */
  public void whenDone(Consumer<List<String>> then) {
    waiting.add(then);
  }

  private void end(Mad response, Supplier<String> what, Consumer<Mad> then) {
    int status = response.get(Mad.STATUS);
    boolean isSa = response.get(Mad.CLASS) == MadClass.SUBNET_ADMINISTRATION;
    if (status == MadStatus.OK) {
      then.accept(response);
    } else if (!isSa || status != SaStatus.NO_RECORDS) {
      problems.add(what.get() + " was refused with " + MadStatus.describe(status));
    }
    end();
  }

  private void end() {
    assert open > 0 : "a question ended twice";
    if (--open == 0) {
      List<String> met = problems.stream().sorted().toList();
      List<Consumer<List<String>>> told = List.copyOf(waiting);
      problems.clear();
      waiting.clear();
      told.forEach(then -> then.accept(met));
    }
  }
}
