package dev.weft.simulator.host.mad;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.Rmpp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RmppTest {
  /** A sender and a receiver with a wire between them, on a clock that the test turns. */
  private static final class Bench implements Clock {
    final TreeMap<Long, Queue<Runnable>> timers = new TreeMap<>();
    final List<Mad> onWire = new ArrayList<>();
    final List<Mad> delivered = new ArrayList<>();
    final RmppSender sender = new RmppSender(this, this::carry);
    final RmppReceiver receiver = new RmppReceiver(this, this::carry, delivered::add);
    final Set<Integer> lost;
    long nowNs;

    Bench(Set<Integer> lost) {
      this.lost = lost;
    }

    Mad transfer(int dataBytes) {
      Mad message = new Mad(Rmpp.HEADER_BYTES + dataBytes);
      for (int i = 0; i < dataBytes; i++) {
        message.bytes()[Rmpp.HEADER_BYTES + i] = (byte) (i % 251);
      }
      sender.send(Rmpp.activate(message.set(Mad.CLASS, MadClass.SUBNET_ADMINISTRATION)));
      while (!timers.isEmpty()) {
        var due = timers.pollFirstEntry();
        nowNs = due.getKey();
        due.getValue().forEach(Runnable::run);
      }
      return message;
    }

    private void carry(Mad mad) {
      Mad copy = new Mad().copyFrom(mad);
      onWire.add(copy);
      if (!lost.contains(onWire.size())) {
        boolean isAck = copy.get(Rmpp.TYPE) == Rmpp.ACK;
        schedule(1, isAck ? () -> sender.acknowledge(copy) : () -> receiver.receive(copy));
      }
    }

    @Override
    public long nowNs() {
      return nowNs;
    }

    @Override
    public void schedule(long delayNs, Runnable task) {
      timers.computeIfAbsent(nowNs + delayNs, time -> new ArrayDeque<>()).add(task);
    }

    @Override
    public <T> void compute(long simulatedNs, Supplier<T> work, Consumer<T> then) {
      throw new UnsupportedOperationException();
    }
  }

  @Property(tries = 200, seed = "1")
  void aMessageArrivesOnceAndWholeDespiteLosses(
      @ForAll @IntRange(max = 30_000) int dataBytes,
      @ForAll @Size(max = 3) Set<@IntRange(min = 1, max = 160) Integer> lost) {
    Bench bench = new Bench(lost);
    Mad sent = bench.transfer(dataBytes);

    assertThat(bench.delivered).hasSize(1);
    assertThat(bench.delivered.get(0).length()).isEqualTo(sent.length());
    assertThat(data(bench.delivered.get(0))).isEqualTo(data(sent));
  }

  /** The figures follow the arithmetic of Linux's mad_rmpp.c: 220 a segment, less the padding. */
  @Test
  void lengthsCountTheSaHeaderOfEverySegment() {
    Bench bench = new Bench(Set.of());
    bench.transfer(4 * 112);

    assertThat(bench.onWire)
        .map(mad -> HexFormat.of().formatHex(mad.bytes(), 24, 36))
        .containsExactly(
            "0101030000000001000001fc",
            "010201000000000100000041",
            "010101000000000200000000",
            "010105000000000300000044",
            "010201000000000300000041");
  }

  @Test
  void aSenderGivesUpOnSilence() {
    Bench bench = new Bench(Set.of(1, 2, 3, 4, 5));
    bench.transfer(1000);

    assertThat(bench.onWire).hasSize(4);
    assertThat(bench.delivered).isEmpty();
  }

  private static byte[] data(Mad message) {
    return Arrays.copyOfRange(message.bytes(), Rmpp.HEADER_BYTES, message.length());
  }
}
