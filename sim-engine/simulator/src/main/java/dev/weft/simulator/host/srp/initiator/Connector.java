package dev.weft.simulator.host.srp.initiator;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.srp.InitiatorPort;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.SrpMapping;
import dev.weft.management.srp.TargetSearch;
import dev.weft.management.srp.TargetSearchResult;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Connects a host as srp_daemon would: it searches from every port, and follows a mapping. */
public final class Connector {
  /**
   * What came of a mapping.
   *
   * @param refusals for the wanted paths that were not made, the cause
   * @param unanswered the questions of the searches that came to nothing
   */
  public record Result(
      SrpMapping.Outcome plan, Map<SrpMapping.Path, String> refusals, List<String> unanswered) {}

  private final InitiatorDriver host;
  private final SrpMapping mapping;
  private final Consumer<Result> then;
  private final Map<PortRef, TargetSearchResult> sightings = new HashMap<>();
  private final Map<SrpMapping.Path, String> refusals = new LinkedHashMap<>();
  private int logins;

  private Connector(InitiatorDriver host, SrpMapping mapping, Consumer<Result> then) {
    this.host = host;
    this.mapping = mapping;
    this.then = then;
  }

  /** It begins once the host is idle, so that it knows of the connections that are under way. */
  public static void apply(InitiatorDriver host, SrpMapping mapping, Consumer<Result> then) {
    host.whenIdle(
        () -> {
          Runnable end = host.beginJob();
          Connector connector = new Connector(host, mapping, then.andThen(result -> end.run()));
          host.ports()
              .forEach(
                  port -> search(host.context, port, sighting -> connector.take(port, sighting)));
        });
  }

  /** The targets that one port sees. A host that loses power meanwhile sees none. */
  public static void search(HostContext context, PortRef port, Consumer<TargetSearchResult> then) {
    Port local = context.hostPort(port).port();
    HostProcess process = context.hostPort(port).launch();
    AtomicReference<TargetSearchResult> found = new AtomicReference<>(TargetSearchResult.NOTHING);
    process.onKill(() -> then.accept(requireNonNull(found.get())));
    TargetSearch.run(
        process.port(),
        process,
        PortSetting.of(local.info(), local.partitions().entries()),
        sighting -> {
          found.set(sighting);
          process.kill();
        });
  }

  public static PortName nameOf(Topology topology, PortRef port) {
    Node node = topology.node(port);
    return new PortName(node.host(), node.hca(), port.port());
  }

  private void take(PortRef searched, TargetSearchResult sighting) {
    sightings.put(searched, sighting);
    if (sightings.size() < host.ports().size()) {
      return;
    }
    Map<PortName, PortRef> byName = new HashMap<>();
    List<InitiatorPort> locals = new ArrayList<>();
    List<String> unanswered = new ArrayList<>();
    for (PortRef port : host.ports()) {
      PortName name = nameOf(host.context.topology(), port);
      TargetSearchResult seen = requireNonNull(sightings.get(port));
      byName.put(name, port);
      locals.add(new InitiatorPort(name, seen.targets(), host.connections(port)));
      seen.problems().forEach(problem -> unanswered.add(name + ": " + problem));
    }
    SrpMapping.Outcome plan = mapping.apply(locals);
    Runnable finish = () -> then.accept(new Result(plan, refusals, unanswered));
    logins = plan.wanted().size();
    if (logins == 0) {
      finish.run();
    }
    for (SrpMapping.Path path : plan.wanted()) {
      host.addTarget(
          requireNonNull(byName.get(path.from())),
          path.request(),
          refusal -> {
            refusal.ifPresent(why -> refusals.put(path, why));
            if (--logins == 0) {
              finish.run();
            }
          });
    }
  }
}
