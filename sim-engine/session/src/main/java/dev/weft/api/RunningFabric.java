package dev.weft.api;

import dev.weft.api.result.CheckResult;
import dev.weft.api.result.IoResult;
import dev.weft.api.result.JobResult;
import dev.weft.api.result.PingResult;
import dev.weft.api.result.TraceResult;
import dev.weft.api.result.TrafficResult;
import dev.weft.api.result.WhatIfResult;
import dev.weft.management.event.Progress;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.session.Question;
import dev.weft.session.ScenarioRun;
import dev.weft.session.SessionObserver;
import dev.weft.session.SimulatedSession;
import dev.weft.session.SimulationSettings;
import dev.weft.session.question.CheckQuestion;
import dev.weft.session.question.TraceQuestion;
import dev.weft.session.question.WhatIfQuestion;
import dev.weft.session.question.WorkloadResults;
import dev.weft.session.scenario.StepValues;
import dev.weft.session.scenario.console.ConsoleLine;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.RouteWalk;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.simulator.kernel.Picos;
import dev.weft.topology.Lids;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.input.Location;
import dev.weft.topology.select.PortSelector;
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
import java.util.function.Supplier;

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

  private final SimulatedSession session;
  private final PortSelector names;
  private final List<String> warnings = new ArrayList<>();
  private final int threads = Runtime.getRuntime().availableProcessors();
  private boolean isClosed;

  RunningFabric(FabricSpec spec, long seed, boolean isFast) {
    names = new PortSelector(spec.topology());
    session =
        SimulatedSession.boot(
            spec,
            new SimulationSettings(seed, threads).withFast(isFast),
            SessionObserver.withHistory(warnings::add, Progress.NONE));
    try {
      session.start();
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  /** The simulated time since the end of the first sweep. */
  public Duration now() {
    return Duration.ofNanos(call(session::nowNs));
  }

  /** Lets so much simulated time pass, up to 30 days. */
  public void advance(Duration time) {
    long waitNs = nanos(time);
    operate(
        (testbed, done) -> {
          // The caller may start more work then.
          Runnable endExpecting = testbed.trains().expectStart(waitNs * Picos.NANOSECOND);
          testbed.after(
              waitNs,
              () -> {
                endExpecting.run();
                done.accept(time);
              });
        });
  }

  /**
   * Lets time pass until all steps and traffic are over and the managers are done, as {@code run}
   * does.
   */
  public void settle() {
    call(session::settle);
  }

  /**
   * Begins any step of a scenario, such as {@code link_down: leaf1:7, for: 2s} or {@code traffic:
   * shift}. It is written as on the console, and its {@code at} counts from now.
   */
  public void inject(String step) {
    call(() -> session.inject(new ConsoleLine(step, CALL)));
  }

  /**
   * The expectations that have failed so far, of the file's scenario or of injected steps, in
   * words.
   */
  public List<String> failures() {
    return session.readScenario(ScenarioRun::failures).stream()
        .map(verdict -> verdict.location() + ": " + verdict.complaint())
        .toList();
  }

  public List<Happening> timeline() {
    return session.timeline(Optional.of(session.readScenario(ScenarioRun::zeroNs))).stream()
        .map(
            entry ->
                new Happening(
                    Duration.ofNanos(entry.timeNs()), entry.source(), entry.text(), entry.kind()))
        .toList();
  }

  /**
   * The figures of all traffic so far, with those of each step in it, unless there has been none.
   */
  public Optional<TrafficResult> traffic() {
    return session.readScenario(ScenarioRun::traffic).map(WorkloadResults::of);
  }

  /** The figures of each job so far. */
  public List<JobResult> jobs() {
    return session.readScenario(run -> run.jobs().stream().map(WorkloadResults::of).toList());
  }

  /** The figures of each I/O step so far. */
  public List<IoResult> io() {
    return session.readScenario(run -> WorkloadResults.io(run.io(), run.zeroNs()));
  }

  /** The figures of each ping step so far. */
  public List<PingResult> pings() {
    return session.readScenario(ScenarioRun::pings).stream().map(WorkloadResults::of).toList();
  }

  /** What {@code check} finds. It asks by MADs from the first manager's port, so time passes. */
  public CheckResult check() {
    return ask(new CheckQuestion());
  }

  /** What {@code trace} finds between two names, LIDs or GUIDs. Time passes. */
  public TraceResult trace(String from, String to) {
    return call(() -> session.ask(new TraceQuestion(from, to)));
  }

  /**
   * What {@code what-if} predicts if these switches, hosts or ports' links fail together or, if
   * none is named, for each link and each switch in turn. Time passes, but nothing fails.
   */
  public WhatIfResult whatIf(String... parts) {
    return ask(new WhatIfQuestion(WhatIfQuestion.KINDS, List.of(parts), Optional.empty(), threads));
  }

  /** What the questions so far have had to leave out. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** One port, such as {@code leaf1:7}, or {@code node1} if that host has no other. */
  public PortStatus port(String name) {
    return read(
        testbed -> {
          PortRef place = names.port(named(name));
          Port port = testbed.port(place);
          return new PortStatus(
              names.of(place),
              PortStatus.State.valueOf(port.state().name()),
              port.rate().map(Rate::toString),
              port.endPort().info().get(PortInfo.LID),
              port.device().node().endPort(place.port()).guid(),
              testbed.cabling().beyond(place).map(names::of));
        });
  }

  /**
   * A port's counter by its name in {@code perfquery}, such as {@code PortXmitWait}, in 64 bits.
   */
  public long counter(String port, String counter) {
    return read(
        testbed ->
            testbed
                .port(names.port(named(port)))
                .counters()
                .get(StepValues.COUNTER.read(new Tree.Scalar(counter, CALL))));
  }

  /**
   * The ports by which data from one host to another would now leave each node, if it would arrive.
   */
  public Optional<List<String>> route(String from, String to) {
    return read(
        testbed ->
            Optional.of(RouteWalk.between(testbed, endPort(from), endPort(to)))
                .filter(walk -> walk.fault().isEmpty())
                .map(walk -> walk.exits().stream().map(names::of).toList()));
  }

  /** The port of each subnet manager that is master. A sound subnet has one. */
  public List<String> masters() {
    return read(testbed -> testbed.managers().masters().stream().map(names::of).toList());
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
          HostProcess process = testbed.hostPort(endPort(host)).probe();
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
      session.close();
    }
  }

  private static long nanos(Duration wait) {
    if (wait.isNegative() || wait.compareTo(LONGEST_WAIT) > 0) {
      throw new IllegalArgumentException("a time must be from 0 to 30 days, not " + wait);
    }
    return wait.toNanos();
  }

  private PortRef endPort(String name) {
    return names.attachment(named(name));
  }

  private static Located<String> named(String name) {
    return new Located<>(name, CALL);
  }

  private <R> R ask(Question<R> question) {
    return call(() -> session.ask(question));
  }

  private <T> T read(Function<Testbed, T> reader) {
    return call(() -> session.read(reader));
  }

  private <T> T operate(BiConsumer<Testbed, Consumer<T>> work) {
    return call(() -> session.operate(work));
  }

  private <T> T call(Supplier<T> work) {
    if (isClosed) {
      throw new IllegalStateException("the fabric has been closed");
    }
    return FabricException.translating(work);
  }
}
