package dev.weft.session;

import dev.weft.management.discovery.AdaptiveRouting;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.event.Event;
import dev.weft.management.event.NodeNaming;
import dev.weft.management.event.Progress;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.management.sm.SmSettings;
import dev.weft.session.analysis.check.NamedPort;
import dev.weft.session.analysis.check.SiteKnowledge;
import dev.weft.session.events.EventConsumer;
import dev.weft.session.events.EventRing;
import dev.weft.session.events.Timeline;
import dev.weft.session.result.TimelineEntry;
import dev.weft.topology.file.FabricFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The one way to have a fabric, simulated or real. Ask it a {@link Question}, from one thread at a
 * time. That may be the console's, while the fabric is being served.
 */
public abstract class Session implements AutoCloseable {
  /** Management logic that needs only SMPs. */
  public interface SmpProgram<T> {
    void start(SmpClient smp, Progress progress, Consumer<T> done);
  }

  private record ProgressConsumer(Progress shown) implements EventConsumer, Progress {
    @Override
    public void report(String stage, int done, int total) {
      shown.report(stage, done, total);
    }
  }

  protected final SessionObserver observer;
  protected final NodeNaming naming;
  protected final Timeline timeline = new Timeline();
  protected final EventRing events;

  protected Session(SessionObserver observer, NodeNaming naming, List<EventConsumer> ownConsumers) {
    this.observer = observer;
    this.naming = naming;

    List<EventConsumer> consumers = new ArrayList<>(ownConsumers);
    if (observer.keepsHistory()) {
      consumers.add(timeline);
    }
    observer.log().map(this::narrator).ifPresent(consumers::add);

    if (!observer.progress().equals(Progress.NONE)) {
      consumers.add(new ProgressConsumer(observer.progress()));
    }
    events = new EventRing(consumers);
  }

  public <R> R ask(Question<R> question) {
    return question.answer(this);
  }

  /** What a report calls the fabric. */
  public abstract String name();

  /** The keys and limits with which to send SMPs. */
  public abstract SmSettings settings();

  /** Does what {@code run} does: one sweep, or else the file's scenario to its end. */
  public abstract FabricState bringUp();

  /** How the fabric stands, unless it is a real one that has not been swept. */
  public abstract Optional<FabricState> state();

  /**
   * Runs management logic on the port from which the fabric is looked at, until it has a result.
   */
  public abstract <T> T run(ManagementProgram<T> program);

  public <T> T runWithSmps(SmpProgram<T> program) {
    return run(
        (port, clock, progress, done) ->
            program.start(settings().smpClient(port, clock), progress, done));
  }

  /** The switches of a subnet that can route adaptively, by their names in order. */
  public List<String> adaptiveSwitches(Subnet subnet, Function<SubnetNode, String> names) {
    List<SubnetNode> found =
        runWithSmps((smp, progress, done) -> AdaptiveRouting.findSwitches(smp, subnet, done));
    return found.stream().map(names).sorted().toList();
  }

  /** Names for a subnet that was found from here, and the file's cabling if there is any. */
  public abstract SiteKnowledge site(Subnet subnet);

  /** The fabric that a subnet found from here belongs to, named as by {@link #site}. */
  public abstract FabricFile cabling(Subnet subnet);

  /**
   * The port from which the fabric is looked at, for a report that it does not answer. On hardware
   * that is the environment's fault, and is thrown.
   */
  public abstract NamedPort silentPort();

  /** The events so far, with times that count from {@code zeroNs} or else from the last. */
  public List<TimelineEntry> timeline(Optional<Long> zeroNs) {
    flushEvents();
    return timeline.inWords(zeroNs.orElseGet(timeline::lastNs), naming);
  }

  /** Returns once the observer has heard of all that has happened. */
  public void flushEvents() {
    events.flush();
  }

  public void warn(String text) {
    observer.warn().accept(text);
  }

  public Progress progress() {
    return observer.progress();
  }

  @Override
  public void close() {
    events.close();
  }

  private EventConsumer narrator(Consumer<TimelineEntry> log) {
    return new EventConsumer() {
      @Override
      public void onEvent(long timeNs, String source, Event event) {
        log.accept(TimelineEntry.of(timeNs, source, event, naming));
      }
    };
  }
}
