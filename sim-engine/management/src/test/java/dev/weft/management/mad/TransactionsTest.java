package dev.weft.management.mad;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TransactionsTest {
  private static final long TIMEOUT_NS = 1_000;

  /** A network that loses, delays and duplicates, and so also a clock. */
  private static final class Network implements MadPort, Clock {
    private final TreeMap<Long, Queue<Runnable>> timers = new TreeMap<>();
    private long nowNs;
    private final Set<Long> ids = new HashSet<>();
    private final Function<Mad, List<Long>> responseDelays;
    private Consumer<Mad> receiver;

    Network(Function<Mad, List<Long>> responseDelays) {
      this.responseDelays = responseDelays;
    }

    @Override
    public void send(Mad mad, long timeoutNs) {
      assertThat(ids.add(mad.getLong(Mad.TRANSACTION_ID))).as("a fresh id").isTrue();
      Mad response = new Mad().copyFrom(mad);
      // Linux puts its own number in the top half.
      response.set(Mad.TRANSACTION_ID, mad.getLong(Mad.TRANSACTION_ID) | 77L << 32);
      responseDelays.apply(mad).stream()
          .filter(delay -> delay < timeoutNs)
          .forEach(delay -> schedule(delay, () -> receiver.accept(response)));
    }

    @Override
    public void onResponse(Consumer<Mad> newReceiver) {
      receiver = newReceiver;
    }

    @Override
    public long nowNs() {
      return nowNs;
    }

    @Override
    public void schedule(long delayNs, Runnable task) {
      timers.computeIfAbsent(nowNs + delayNs, time -> new ArrayDeque<>()).add(task);
    }

    void runOut() {
      while (!timers.isEmpty()) {
        nowNs = timers.firstKey();
        timers.remove(nowNs).forEach(Runnable::run);
      }
    }

    @Override
    public long guid() {
      throw new UnsupportedOperationException();
    }

    @Override
    public void listen(int managementClass, Consumer<Mad> listener, int... methods) {}

    @Override
    public void hostSm(Consumer<Mad> manager) {
      throw new UnsupportedOperationException();
    }

    @Override
    public <T> void compute(long simulatedNs, Supplier<T> work, Consumer<T> then) {
      throw new UnsupportedOperationException();
    }
  }

  private final List<String> outcomes = new ArrayList<>();
  private int open;
  private int mostOpen;

  @Property(seed = "1")
  void everyRequestEndsOnceWithItsOwnResponse(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 9) int window) {
    Random random = new Random(seed);
    run(
        new Network(mad -> random.longs(random.nextInt(3), 1, 5 * TIMEOUT_NS).boxed().toList()),
        window,
        40);

    assertThat(outcomes).last().isEqualTo("done");
    assertThat(
            outcomes.subList(0, 40).stream().map(outcome -> Integer.valueOf(outcome.split(" ")[0])))
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 40).boxed().toList());
    assertThat(outcomes).hasSize(41);
    assertThat(mostOpen).isEqualTo(window);
  }

  @Test
  void aSilentPeerCostsEveryAttemptAndHoldsUpNobodyElse() {
    Network network = new Network(mad -> mad.get(Mad.MODIFIER) == 0 ? List.of() : List.of(10L));
    assertThat(run(network, 2, 3).sent()).isEqualTo(4 + 2);
    assertThat(outcomes)
        .containsExactly("1 answered at 10", "2 answered at 20", "0 timed out at 4000", "done");
  }

  @Test
  void aLateAnswerToAnEarlierAttemptCounts() {
    run(new Network(mad -> List.of(TIMEOUT_NS + 5)), 1, 1);
    assertThat(outcomes).containsExactly("0 answered at 1005", "done");
  }

  @Test
  void onceALossHasBeenSeenRequestsAreTriedForLonger() {
    AtomicInteger attempts = new AtomicInteger();
    Set<Integer> answered = Set.of(2, 12);
    run(
        new Network(mad -> answered.contains(attempts.incrementAndGet()) ? List.of(5L) : List.of()),
        1,
        3);
    assertThat(outcomes)
        .containsExactly(
            "0 answered at 1005", "1 answered at 10010", "2 timed out at 26010", "done");
  }

  @Test
  void aSlowDeviceIsWaitedForOutsideTheWindowAndIsNoSignOfLoss() {
    Network network =
        new Network(
            mad ->
                switch (mad.get(Mad.MODIFIER)) {
                  case 0 -> List.of(9_000L);
                  case 1 -> List.of(10L);
                  default -> List.of();
                });

    Transactions transactions = run(network, new Transactions.Limits(1, TIMEOUT_NS, 3, 10_000), 4);

    assertThat(outcomes)
        .containsExactly(
            "1 answered at 4010",
            "0 answered at 9000",
            "2 timed out at 14010",
            "3 timed out at 18010",
            "done");
    assertThat(transactions.sent()).isEqualTo(4 + 1 + 4 + 4);
  }

  @Test
  void aRequestThatOnlyWaitsDoesNotPutOffAnothersRetry() {
    AtomicInteger attempts = new AtomicInteger();
    Network network = new Network(mad -> attempts.incrementAndGet() == 6 ? List.of(5L) : List.of());
    Transactions transactions =
        new Transactions(network, network, new Transactions.Limits(1, TIMEOUT_NS, 3, 10_000));
    transactions.submit(request(0, network));
    network.schedule(4_500, () -> transactions.submit(request(1, network)));
    network.runOut();

    assertThat(outcomes).containsExactly("1 answered at 5505", "0 timed out at 10000");
  }

  @Test
  void theNextUserOfAPortDoesNotTakeAnAnswerToTheLast() {
    Network network = new Network(mad -> List.of(2_500_000L));
    Transactions.Limits limits = new Transactions.Limits(1, 1_000_000, 3);
    new Transactions(network, network, limits).submit(request(0, network));
    network.schedule(
        2_600_000, () -> new Transactions(network, network, limits).submit(request(1, network)));
    network.runOut();

    assertThat(outcomes).containsExactly("0 answered at 2500000", "1 answered at 5100000");
  }

  private Transactions run(Network network, int window, int count) {
    Transactions transactions = run(network, new Transactions.Limits(window, TIMEOUT_NS, 3), count);
    assertThat(mostOpen).isLessThanOrEqualTo(window);
    return transactions;
  }

  private Transactions run(Network network, Transactions.Limits limits, int count) {
    outcomes.clear();
    mostOpen = 0;
    Transactions transactions = new Transactions(network, network, limits);
    transactions.forEach(
        IntStream.range(0, count).boxed().toList(),
        number -> transactions.submit(request(number, network)),
        () -> outcomes.add("done"));
    network.runOut();
    return transactions;
  }

  private Request request(int number, Clock clock) {
    return new Request() {
      @Override
      public void write(Mad mad) {
        mad.set(Mad.MODIFIER, number);
        mostOpen = Math.max(mostOpen, ++open);
      }

      @Override
      public void onResponse(Mad response) {
        assertThat(response.get(Mad.MODIFIER)).isEqualTo(number);
        open--;
        outcomes.add(number + " answered at " + clock.nowNs());
      }

      @Override
      public void onTimeout() {
        open--;
        outcomes.add(number + " timed out at " + clock.nowNs());
      }
    };
  }
}
