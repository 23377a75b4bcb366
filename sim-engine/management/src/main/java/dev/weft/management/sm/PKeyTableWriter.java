package dev.weft.management.sm;

import dev.weft.management.discovery.PKeyTableReader;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Column;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.TableBlocks;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Writes the blocks of one port's P_Key table that must change, one at a time. */
final class PKeyTableWriter {
  private static final Column ENTRIES = TableBlocks.P_KEYS;

  private final SweepContext sweep;
  private final PortTableCache<char[]> known;
  private final SubnetPort port;
  private final UnaryOperator<char[]> arrange;
  private final Runnable onDone;

  /** {@code arrange} turns the held table into the wanted one. {@code onDone} runs on success. */
  PKeyTableWriter(
      SweepContext sweep,
      PortTableCache<char[]> known,
      SubnetPort port,
      UnaryOperator<char[]> arrange,
      Runnable onDone) {
    this.sweep = sweep;
    this.known = known;
    this.port = port;
    this.arrange = arrange;
    this.onDone = onDone;
  }

  /** All of it is read, since a key left in any block would keep the port in that partition. */
  void start() {
    known
        .of(port)
        .ifPresentOrElse(
            this::update,
            () -> PKeyTableReader.read(sweep.smp(), port, this::update, this::giveUp));
  }

  private void update(char[] held) {
    write(held, arrange.apply(held), 0);
  }

  private void write(char[] held, char[] wanted, int fromIndex) {
    int same = Arrays.mismatch(held, fromIndex, held.length, wanted, fromIndex, wanted.length);
    if (same < 0) {
      known.remember(port, wanted);
      onDone.run();
      return;
    }
    int block = (fromIndex + same) / ENTRIES.length();
    int modifier = port.keyModifier(block);
    DryRun.BlockChange change =
        new DryRun.BlockChange(modifier, blockOf(held, block), blockOf(wanted, block));
    sweep.setBlock(
        port,
        Attribute.P_KEY_TABLE,
        modifier,
        change,
        answer -> write(held, wanted, end(wanted, block)),
        this::giveUp);
  }

  private void giveUp(SmpClient.Failure failure) {
    known.forget(port);
    sweep.reportFailure(port, "its P_Key table may be wrong: " + failure, failure.request());
  }

  private static Struct blockOf(char[] table, int block) {
    Struct data = new Struct(Smp.DATA_BYTES);
    for (int index = block * ENTRIES.length(); index < end(table, block); index++) {
      data.set(ENTRIES, index % ENTRIES.length(), table[index]);
    }
    return data;
  }

  private static int end(char[] table, int block) {
    return Math.min(table.length, (block + 1) * ENTRIES.length());
  }
}
