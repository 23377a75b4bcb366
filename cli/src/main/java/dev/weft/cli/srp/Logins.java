package dev.weft.cli.srp;

import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.InitiatorPort;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.SrpMapping;
import dev.weft.management.srp.TargetSearchResult;
import dev.weft.session.storage.SrpHost;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Makes a host's connections or, in a rehearsal, only works them out. */
public final class Logins {
  private final SrpHost host;
  private final boolean isRehearsal;
  private final Map<PortName, List<AddTarget>> connections = new HashMap<>();
  private final List<SrpLogin> all = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  public Logins(SrpHost host, boolean isRehearsal) {
    this.host = host;
    this.isRehearsal = isRehearsal;
  }

  public void add(PortName port, AddTarget request) {
    add(port, request.dgid().toString(), request);
  }

  /**
   * Every port has its place in the plan, so that those chosen get the same targets as if all were.
   */
  public void follow(SrpMapping mapping, List<PortName> chosen) {
    List<InitiatorPort> locals = new ArrayList<>();
    for (PortName port : host.ports()) {
      TargetSearchResult sighting = host.search(port);
      sighting.problems().forEach(problem -> problems.add(SrpReport.label(port) + ": " + problem));
      locals.add(new InitiatorPort(port, sighting.targets(), host.connections(port)));
    }
    SrpMapping.Outcome plan = mapping.apply(locals);
    problems.addAll(plan.problems());
    plan.existing().stream()
        .filter(path -> chosen.contains(path.from()))
        .forEach(
            path ->
                all.add(
                    new SrpLogin(
                        path.from(),
                        path.to().port().toString(),
                        path.request(),
                        SrpLogin.Result.EXISTS,
                        Optional.empty())));
    plan.wanted().stream()
        .filter(path -> chosen.contains(path.from()))
        .forEach(path -> add(path.from(), path.to().port().toString(), path.request()));
    if (all.isEmpty() && problems.isEmpty()) {
      problems.add(
          "the mapping gives no target to "
              + chosen.stream().map(PortName::toString).collect(Collectors.joining(", ")));
    }
  }

  public List<SrpLogin> all() {
    return all.stream().sorted(Comparator.comparing(SrpLogin::localPort)).toList();
  }

  /** What kept a mapping from being followed in full, other than refusals. */
  public List<String> problems() {
    return List.copyOf(problems);
  }

  public boolean hasFailed() {
    return !problems.isEmpty() || all.stream().anyMatch(login -> login.cause().isPresent());
  }

  private void add(PortName port, String targetPort, AddTarget request) {
    List<AddTarget> beside =
        connections.computeIfAbsent(port, unseen -> new ArrayList<>(host.connections(port)));
    Optional<String> refusal =
        request
            .refusalBeside(beside)
            .or(() -> isRehearsal ? Optional.empty() : host.add(port, request));
    if (refusal.isEmpty()) {
      beside.add(request);
    }
    SrpLogin.Result made = isRehearsal ? SrpLogin.Result.PLANNED : SrpLogin.Result.CONNECTED;
    all.add(
        new SrpLogin(
            port,
            targetPort,
            request,
            refusal.isPresent() ? SrpLogin.Result.REFUSED : made,
            refusal));
  }
}
