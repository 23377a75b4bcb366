package dev.weft.session.scenario.ip;

import dev.weft.session.analysis.check.Finding;
import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.Comparison;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.QuantityBound;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.ipoib.Ping;
import dev.weft.simulator.host.ipoib.PingFigures;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Units;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Values;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** How a ping has fared. The finding waits for answers that could still overturn it. */
final class PingCheck implements ExpectationCheck {
  private static final Key<Located<String>> PING =
      new Key<>("ping", PortSelector.ONE, "the name of a ping step");
  private static final Key<Comparison> ANSWERED =
      new Key<>("answered", Comparison.TYPE, "how many requests have been answered");
  private static final Key<Comparison> LOST =
      new Key<>("lost", Comparison.TYPE, "how many have not");
  private static final Key<QuantityBound> SLOWEST =
      new Key<>("rtt_max", QuantityBound.TIME, "the longest round trip");
  static final CheckKind KIND =
      new CheckKind(
          Keys.of("an expectation of a ping", PING, ANSWERED, LOST, SLOWEST), PingCheck::of);

  private static final long POLL_NS = TimeUnit.MILLISECONDS.toNanos(10);

  private final String name;
  private final Values values;
  private final String expected;

  private PingCheck(String name, Values values) {
    this.name = name;
    this.values = values;
    expected = "ping " + name + " has " + KIND.demands(values);
  }

  private static ExpectationCheck of(Values values, ScenarioPlan plan) {
    Located<String> name = values.require(PING);
    plan.activities().judge(StartPing.NOUN, name, values.get(LOST));
    return new PingCheck(name.value(), values);
  }

  @Override
  public String expected() {
    return expected;
  }

  @Override
  public void look(Testbed testbed, long zeroNs, Consumer<Finding> then) {
    testbed
        .ipoib()
        .latestPing(name)
        .ifPresentOrElse(
            ping -> decide(testbed, ping, ping.roundsSent(), then),
            () -> then.accept(Finding.NOT_STARTED));
  }

  @Override
  public void glance(Testbed testbed, long zeroNs, Consumer<Finding> then) {
    then.accept(testbed.ipoib().latestPing(name).map(this::findSoFar).orElse(Finding.NOT_STARTED));
  }

  /** A request whose answer may still come is not lost yet. */
  private Finding findSoFar(Ping ping) {
    Ping.Tally sent = ping.tally(ping.roundsSent());
    long lost = sent.unanswered() - sent.awaited();
    Optional<String> fault =
        IpValues.fault(values, ANSWERED, sent.answered())
            .or(() -> IpValues.fault(values, LOST, lost));
    if (fault.isEmpty() && sent.answered() + lost == 0) {
      return new Finding(true, "no request has been answered yet", Basis.NOTHING);
    }
    return Finding.of(fault.or(() -> slowness(ping)));
  }

  private void decide(Testbed testbed, Ping ping, int rounds, Consumer<Finding> then) {
    Finding finding = find(ping, rounds);
    if (finding.holds() && isOpen(ping.tally(rounds), ping.tally(ping.rounds()))) {
      testbed.after(POLL_NS, () -> decide(testbed, ping, rounds, then));
    } else {
      then.accept(finding);
    }
  }

  /** {@code lost} is about all requests, and {@code answered} about the rounds sent at the look. */
  private Finding find(Ping ping, int rounds) {
    return Finding.of(
        IpValues.fault(values, ANSWERED, ping.tally(rounds).answered())
            .or(() -> IpValues.fault(values, LOST, ping.tally(ping.rounds()).unanswered()))
            .or(() -> slowness(ping)));
  }

  private boolean isOpen(Ping.Tally sent, Ping.Tally all) {
    return !admitsAll(ANSWERED, sent.answered(), sent.answered() + sent.awaited())
        || !admitsAll(LOST, all.unanswered() - all.awaited(), all.unanswered())
        || (values.has(SLOWEST) && sent.awaited() > 0);
  }

  private boolean admitsAll(Key<Comparison> key, long least, long most) {
    return values
        .get(key)
        .map(wanted -> LongStream.rangeClosed(least, most).allMatch(wanted::admits))
        .orElse(true);
  }

  private Optional<String> slowness(Ping ping) {
    return values.get(SLOWEST).flatMap(bound -> slowness(ping.figures(), bound));
  }

  /** An unanswered request counts with its wait, unless another key says how many may be lost. */
  private Optional<String> slowness(PingFigures figures, QuantityBound bound) {
    if (figures.answered() == 0) {
      return Optional.of("no request has been answered");
    }
    long longestNs = figures.roundTripNs().max();
    if (figures.longestWaitNs() > longestNs && !values.has(LOST) && !values.has(ANSWERED)) {
      return bound.comparison().admits(figures.longestWaitNs())
          ? Optional.empty()
          : Optional.of("a request has had no answer for " + Units.time(figures.longestWaitNs()));
    }
    return bound.comparison().admits(longestNs)
        ? Optional.empty()
        : Optional.of("rtt_max is " + Units.time(longestNs));
  }
}
