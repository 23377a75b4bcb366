package dev.weft.api;

import dev.weft.mad.Mad;
import dev.weft.mad.smp.PortInfo;
import dev.weft.sim.PlacedSm;
import dev.weft.sim.RouteWalk;
import dev.weft.sim.Simulation;
import dev.weft.sim.Testbed;
import dev.weft.sim.boot.Installation;
import dev.weft.sim.console.ConsoleLine;
import dev.weft.sim.device.Port;
import dev.weft.sim.host.HostProcess;
import dev.weft.sim.scenario.Amounts;
import dev.weft.sim.scenario.Cue;
import dev.weft.sim.scenario.Plan;
import dev.weft.sim.scenario.Player;
import dev.weft.sim.scenario.Verdict;
import dev.weft.sim.script.Scenario;
import dev.weft.sim.script.Script;
import dev.weft.sm.RunObserver;
import dev.weft.topology.Lids;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A simulated fabric. Its time stands still except within the methods that say otherwise. If its
 * file has a scenario, that is played as time passes. It is for one thread at a time.
 *
 * <p>Names are those of scenario steps. A method that is given a bad one throws {@link
 * FabricException} and changes nothing.
 */
public final class RunningFabric implements AutoCloseable {
  private static final Location CALL = Location.of("the call");

  private static final Duration LONGEST_WAIT = Duration.ofDays(30);

  private final Simulation simulation;
  private final Plan plan;
  private final Player player;
  private final List<Verdict> verdicts = new ArrayList<>();
  private final List<Happening> sincePowerOn = new ArrayList<>();
  private boolean isClosed;

  RunningFabric(FabricFile file, long seed) {
    Scenario scenario = Scenario.of(file, UnaryOperator.identity());
    plan = scenario.plan();
    simulation =
        Installation.in(file)
            .boot(
                seed,
                Runtime.getRuntime().availableProcessors(),
                new RunObserver() {
                  @Override
                  public void note(long timeNs, String source, String text) {
                    sincePowerOn.add(new Happening(Duration.ofNanos(timeNs), source, text));
                  }

                  @Override
                  public void report(String stage, int done, int total) {}
                });
    try {
      player =
          simulation.operate(
              (testbed, done) -> {
                Player started = new Player(testbed, verdicts::add);
                started.start(scenario.cues(), PlacedSm.in(file), () -> done.accept(started));
              });
    } catch (RuntimeException e) {
      simulation.close();
      throw e;
    }
  }

  /** The simulated time since the end of the first sweep. */
  public Duration now() {
    return ask(testbed -> Duration.ofNanos(testbed.nowNs() - player.zeroNs()));
  }

  /** Lets so much simulated time pass, up to 30 days. */
  public void advance(Duration time) {
    long waitNs = nanos(time);
    operate((testbed, done) -> testbed.after(waitNs, () -> done.accept(time)));
  }

  /**
   * Lets time pass until all steps and traffic are over and the managers are done, as {@code run}
   * does.
   */
  public void settle() {
    operate((testbed, done) -> player.whenSettled(() -> done.accept(testbed)));
  }

  /**
   * Begins any step of a scenario, such as {@code link_down: leaf1:7, for: 2s} or {@code traffic:
   * shift}. It is written as on the console, and its {@code at} counts from now.
   */
  public void inject(String step) {
    operate(
        (testbed, done) -> {
          plan.catchUp(testbed);
          List<Cue> cues = Script.read(new ConsoleLine(step, CALL).step(), plan);
          if (cues.stream().anyMatch(cue -> cue.atNs() == Cue.BOOT)) {
            throw new InputException(CALL, "the fabric has booted already");
          }
          player.play(cues);
          testbed.after(0, () -> done.accept(cues));
        });
  }

  /**
   * The expectations that have failed so far, of the file's scenario or of injected steps, in
   * words.
   */
  public List<String> failures() {
    return verdicts.stream()
        .filter(verdict -> !verdict.passed())
        .map(verdict -> verdict.location() + ": " + verdict.complaint())
        .toList();
  }

  public List<Happening> timeline() {
    return sincePowerOn.stream()
        .map(
            line ->
                new Happening(line.time().minusNanos(player.zeroNs()), line.source(), line.text()))
        .toList();
  }

  /** One port, such as {@code leaf1:7}, or {@code node1} if that host has no other. */
  public PortStatus port(String name) {
    return ask(
        testbed -> {
          PortRef place = plan.names().port(named(name));
          Port port = testbed.port(place);
          return new PortStatus(
              plan.names().of(place),
              PortStatus.State.valueOf(port.state().name()),
              port.rate().map(Rate::toString),
              port.endPort().info().get(PortInfo.LID),
              port.device().node().endPort(place.port()).guid(),
              testbed.cabling().beyond(place).map(plan.names()::of));
        });
  }

  /**
   * A port's counter by its name in {@code perfquery}, such as {@code PortXmitWait}, in 64 bits.
   */
  public long counter(String port, String counter) {
    return ask(
        testbed ->
            testbed
                .port(plan.names().port(named(port)))
                .counters()
                .get(Amounts.COUNTER.read(new Tree.Scalar(counter, CALL))));
  }

  /**
   * The ports by which data from one host to another would now leave each node, if it would arrive.
   */
  public Optional<List<String>> route(String from, String to) {
    return ask(
        testbed ->
            Optional.of(RouteWalk.between(testbed, endPort(from), endPort(to)))
                .filter(walk -> walk.fault().isEmpty())
                .map(walk -> walk.exits().stream().map(plan.names()::of).toList()));
  }

  /** The port of each subnet manager that is master. A sound subnet has one. */
  public List<String> masters() {
    return ask(testbed -> testbed.managers().masters().stream().map(plan.names()::of).toList());
  }

  /**
   * Sends a MAD from a host, and lets time pass until its response comes or the time is up. As in
   * Linux, the top half of its transaction id is overwritten, and RMPP is handled: a response may
   * be longer.
   *
   * @param lid where it goes; 0xffff for a directed route
   * @param mad 256 bytes, as on the wire
   */
  public Optional<byte[]> exchange(String host, int lid, byte[] mad, Duration timeout) {
    if (mad.length != Mad.BYTES || lid < 1 || lid > Lids.PERMISSIVE) {
      throw new IllegalArgumentException("a MAD needs 256 bytes, and a LID from 1 to 0xffff");
    }
    long waitNs = nanos(timeout);
    Mad request = new Mad().remoteLid(lid);
    System.arraycopy(mad, 0, request.bytes(), 0, Mad.BYTES);
    return operate(
        (testbed, done) -> {
          HostProcess process = testbed.probe(endPort(host));
          Consumer<Optional<byte[]>> finish =
              response -> {
                process.kill();
                done.accept(response);
              };
          process
              .port()
              .onResponse(
                  response ->
                      finish.accept(
                          Optional.of(Arrays.copyOf(response.bytes(), response.length()))));
          process.schedule(waitNs, () -> finish.accept(Optional.empty()));
          process.port().send(request, waitNs);
        });
  }

  /** Ends its threads, and closes the files of its LUNs. */
  @Override
  public void close() {
    if (!isClosed) {
      isClosed = true;
      simulation.close();
    }
  }

  private static long nanos(Duration wait) {
    if (wait.isNegative() || wait.compareTo(LONGEST_WAIT) > 0) {
      throw new IllegalArgumentException("a time must be from 0 to 30 days, not " + wait);
    }
    return wait.toNanos();
  }

  private PortRef endPort(String name) {
    return plan.names().attachment(named(name));
  }

  private static Located<String> named(String name) {
    return new Located<>(name, CALL);
  }

  private <T> T ask(Function<Testbed, T> question) {
    return operate((testbed, done) -> done.accept(question.apply(testbed)));
  }

  private <T> T operate(BiConsumer<Testbed, Consumer<T>> work) {
    if (isClosed) {
      throw new IllegalStateException("the fabric has been closed");
    }
    return FabricException.translating(() -> simulation.operate(work));
  }
}
