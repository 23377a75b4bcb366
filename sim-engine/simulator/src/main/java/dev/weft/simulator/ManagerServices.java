package dev.weft.simulator;

import dev.weft.management.mad.smp.SmState;
import dev.weft.management.sm.Drain;
import dev.weft.management.sm.LidMemory;
import dev.weft.management.sm.SubnetManager;
import dev.weft.management.sm.SweepResult;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.topology.PortRef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The subnet managers that stay up in a simulation. Each is a service, which returns with its host.
 */
public final class ManagerServices {
  /** A manager as it stands, with its last sweep and all the SMPs that its sweeps have sent. */
  public record Status(
      PlacedSm placed, SmState state, Optional<SweepResult> lastSweep, long smps) {}

  private record Running(HostProcess process, SubnetManager manager) {}

  private static final class Service {
    final LidMemory memory = LidMemory.unsaved();
    PlacedSm placed;
    boolean isEnabled;
    @Nullable Running running;
    Optional<SweepResult> lastSweep = Optional.empty();
    long earlierSmps;

    Service(PlacedSm placed) {
      this.placed = placed;
    }

    Status status() {
      return running == null
          ? new Status(placed, SmState.INACTIVE, lastSweep, earlierSmps)
          : new Status(
              placed, running.manager.state(), lastSweep, earlierSmps + running.manager.smpsSent());
    }
  }

  private final Testbed testbed;
  private final Map<PortRef, Service> services = new LinkedHashMap<>();
  private Runnable afterSweep = () -> {};

  // What steps have changed of every manager's setting.
  private Drain drained = Drain.NONE;
  private Drain undrained = Drain.NONE;

  ManagerServices(Testbed testbed) {
    this.testbed = testbed;
  }

  /** Starts some managers, and runs {@code then} when each that runs has swept once. */
  public void startAll(List<PlacedSm> managers, Runnable then) {
    managers.forEach(this::start);
    afterSweep =
        () -> {
          if (services.values().stream()
              .allMatch(service -> service.running == null || service.lastSweep.isPresent())) {
            afterSweep = () -> {};
            then.run();
          }
        };
    afterSweep.run();
  }

  /** Starts a manager, in the place of one that runs on its port. */
  public void start(PlacedSm placed) {
    Service service = services.computeIfAbsent(placed.port(), port -> new Service(placed));
    kill(service);
    service.placed = placed;
    service.isEnabled = true;
    follow(service);
  }

  /** Tells every manager, and those that start later. */
  public void setDrained(Drain parts, boolean isDrained) {
    drained = isDrained ? drained.with(parts) : drained.without(parts);
    undrained = isDrained ? undrained.without(parts) : undrained.with(parts);
    services.values().forEach(this::passOnDrain);
  }

  /** Whether a step, or the setting of any manager, has each of these parts drained. */
  public boolean isDrained(Drain parts) {
    Drain all =
        services.values().stream()
            .flatMap(service -> service.placed.settings().drain().stream())
            .reduce(Drain.NONE, Drain::with)
            .without(undrained)
            .with(drained);
    return parts.without(all).parts().isEmpty();
  }

  public void stop(PortRef port) {
    Service service = services.get(port);
    if (service != null) {
      service.isEnabled = false;
      follow(service);
    }
  }

  /** In the order in which they were first started. One that does not run is inactive. */
  public List<Status> all() {
    return services.values().stream().map(Service::status).toList();
  }

  /** What the last sweep of each has met. */
  public List<String> warnings() {
    return all().stream()
        .flatMap(status -> status.lastSweep.stream())
        .flatMap(sweep -> sweep.warnings().stream())
        .toList();
  }

  public List<PortRef> masters() {
    return all().stream()
        .filter(status -> status.state == SmState.MASTER)
        .map(status -> status.placed.port())
        .toList();
  }

  /** Whether standbys have yet to notice that no master is left. */
  public boolean awaitsTakeover() {
    return masters().isEmpty()
        && all().stream().anyMatch(status -> status.state == SmState.STANDBY);
  }

  public boolean areIdle() {
    return services.values().stream()
        .allMatch(service -> service.running == null || service.running.manager.isIdle());
  }

  void followPower() {
    services.values().forEach(this::follow);
  }

  private void follow(Service service) {
    PortRef port = service.placed.port();
    if (!service.isEnabled || !testbed.port(port).device().isOn()) {
      kill(service);
    } else if (service.running == null) {
      HostProcess process = testbed.hostPort(port).probe();
      SubnetManager manager =
          new SubnetManager(
              process.port(), process, service.placed.settings(), testbed.observerAt(port));
      service.running = new Running(process, manager);
      passOnDrain(service);
      manager.serve(
          service.memory,
          result -> {
            service.lastSweep = Optional.of(result);

            afterSweep.run();
          });
    }
  }

  private static void kill(Service service) {
    if (service.running != null) {
      service.earlierSmps += service.running.manager.smpsSent();
      service.running.process.kill();
      service.running = null;
    }
  }

  private void passOnDrain(Service service) {
    if (service.running != null && !(drained.parts().isEmpty() && undrained.parts().isEmpty())) {
      service.running.manager.drain(
          service.placed.settings().drain().orElse(Drain.NONE).without(undrained).with(drained));
    }
  }
}
