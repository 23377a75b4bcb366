package dev.weft.management.mad.sa;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Request;
import dev.weft.management.mad.Transactions;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Sends requests to the SA and other general services, and backs off while the agent is busy. */
public final class SaTransactions {
  /**
   * Pauses between attempts that double, up to a longest.
   *
   * @param outlastsAbsence whether to try again also if no SA answers, as during a failover
   */
  public record Backoff(long firstNs, long longestNs, int pauses, boolean outlastsAbsence) {}

  private final class Exchange implements Request {
    private final Consumer<Mad> writer;
    private final Consumer<Mad> onAnswer;
    private final Consumer<Boolean> onSilence;
    private int pauses;

    Exchange(Consumer<Mad> writer, Consumer<Mad> onAnswer, Consumer<Boolean> onSilence) {
      this.writer = writer;
      this.onAnswer = onAnswer;
      this.onSilence = onSilence;
    }

    void attempt() {
      if (canSend.getAsBoolean()) {
        transactions.submit(this);
      } else if (!triesAgain(backoff.outlastsAbsence)) {
        onSilence.accept(false);
      }
    }

    @Override
    public void write(Mad mad) {
      writer.accept(mad);
    }

    @Override
    public void onResponse(Mad response) {
      int status = response.get(Mad.STATUS);
      boolean isSa = response.get(Mad.CLASS) == MadClass.SUBNET_ADMINISTRATION;
      boolean isBusy = status == MadStatus.BUSY || (isSa && status == SaStatus.NO_RESOURCES);
      // The MAD layer of the manager's host answers so once the manager has died.
      boolean isAbsent = status == MadStatus.UNSUPPORTED_ATTRIBUTE;
      if (!triesAgain(isBusy || (isAbsent && backoff.outlastsAbsence))) {
        onAnswer.accept(response);
      }
    }

    @Override
    public void onTimeout() {
      if (!triesAgain(backoff.outlastsAbsence)) {
        onSilence.accept(true);
      }
    }

    private boolean triesAgain(boolean isWorthIt) {
      if (!isWorthIt || pauses == backoff.pauses) {
        return false;
      }
      clock.schedule(Math.min(backoff.firstNs << pauses++, backoff.longestNs), this::attempt);
      return true;
    }
  }

  private final Transactions transactions;
  private final Clock clock;
  private final Backoff backoff;
  private final BooleanSupplier canSend;

  /** An attempt at a time when {@code canSend} is false counts as unanswered. */
  public SaTransactions(
      Transactions transactions, Clock clock, Backoff backoff, BooleanSupplier canSend) {
    this.transactions = transactions;
    this.clock = clock;
    this.backoff = backoff;
    this.canSend = canSend;
  }

  /** {@code onAnswer} gets any status. {@code onSilence} learns if the last attempt was sent. */
  public void ask(Consumer<Mad> writer, Consumer<Mad> onAnswer, Consumer<Boolean> onSilence) {
    new Exchange(writer, onAnswer, onSilence).attempt();
  }
}
