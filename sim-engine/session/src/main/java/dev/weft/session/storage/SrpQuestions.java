package dev.weft.session.storage;

import dev.weft.management.mad.sa.Gid;
import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.SrpConnector;
import dev.weft.management.srp.SrpConnector.Login;
import dev.weft.management.srp.SrpInitiator;
import dev.weft.management.srp.SrpMapping;
import dev.weft.management.srp.SrpTarget;
import dev.weft.session.storage.SrpResult.Connection;
import dev.weft.session.storage.SrpResult.Connections;
import dev.weft.session.storage.SrpResult.Disks;
import dev.weft.session.storage.SrpResult.Target;
import dev.weft.session.storage.SrpResult.Targets;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The questions of {@code srp list}, {@code connect} and {@code paths}. Each is about some ports of
 * one host.
 */
public final class SrpQuestions {
  private static final HexFormat HEX = HexFormat.of();

  private SrpQuestions() {}

  /** The targets that each port can reach. */
  public static SrpResult<Targets> list(SrpHost host, List<PortName> ports) {
    SrpConnector.Search search =
        host.run((initiator, done) -> connector(initiator).search(ports, done));
    List<String> problems = new ArrayList<>(search.problems());
    if (host.read(initiator -> ports.stream().noneMatch(initiator::isActive))) {
      ports.forEach(
          port ->
              problems.add(
                  port.withoutHost() + " is not Active: it needs a link and a subnet manager"));
    }
    List<Target> targets = new ArrayList<>();
    search.ports().forEach(from -> from.targets().forEach(to -> targets.add(row(from.port(), to))));
    return new SrpResult<>(new Targets(targets, problems), Words.abridge(problems));
  }

  /** Logs one port in to targets that are named outright. */
  public static SrpResult<Connections> connect(
      SrpHost host, PortName port, List<AddTarget> requests) {
    SrpConnector.Outcome outcome =
        host.run((initiator, done) -> connector(initiator).add(port, requests, done));
    return connections(host, outcome.logins(), List.of());
  }

  /** Logs ports in to the targets that a mapping gives them. */
  public static SrpResult<Connections> connect(
      SrpHost host, List<PortName> ports, SrpMapping mapping) {
    SrpConnector.Outcome outcome =
        host.run((initiator, done) -> connector(initiator).follow(mapping, ports, done));
    List<String> problems = outcome.problems();
    if (outcome.logins().isEmpty() && problems.isEmpty()) {
      problems =
          List.of(
              "the mapping gives no target to "
                  + ports.stream().map(PortName::toString).collect(Collectors.joining(", ")));
    }
    return connections(host, outcome.logins(), problems);
  }

  /** The disks of a simulated host, once it has followed the file's mapping. */
  public static SrpResult<Disks> paths(SimulatedSrpHost host, List<PortName> ports) {
    List<String> errors =
        host.mapping().map(mapping -> connect(host, ports, mapping).errors()).orElse(List.of());
    return new SrpResult<>(disks(host.disks(), ports::contains), errors);
  }

  /** The disks on some local ports. */
  public static Disks disks(List<DiskPath> all, Predicate<PortName> isChosen) {
    Comparator<DiskPath> order =
        Comparator.comparing(DiskPath::localPort)
            .thenComparingInt(DiskPath::scsiHost)
            .thenComparingLong(DiskPath::lun);
    return new Disks(
        all.stream()
            .filter(disk -> isChosen.test(disk.localPort()))
            .sorted(order)
            .map(SrpQuestions::row)
            .toList());
  }

  private static SrpConnector connector(SrpInitiator initiator) {
    return new SrpConnector(initiator, PortName::withoutHost);
  }

  private static SrpResult<Connections> connections(
      SrpHost host, List<Login> logins, List<String> problems) {
    String made = host.isDryRun() ? Connection.PLANNED : "connected";
    List<Connection> rows =
        logins.stream()
            .sorted(Comparator.comparing(Login::from))
            .map(login -> row(login, made, host.refusalOf(login)))
            .toList();
    List<String> errors = new ArrayList<>(problems);
    for (Connection row : rows) {
      row.cause()
          .ifPresent(why -> errors.add(row.localPort() + " to " + row.targetPort() + ": " + why));
    }
    return new SrpResult<>(new Connections(rows, problems), errors);
  }

  private static Target row(PortName from, SrpTarget to) {
    AddTarget request = to.request();
    return new Target(
        from.withoutHost(),
        to.port().toString(),
        to.lid(),
        to.controller(),
        HEX.toHexDigits(request.idExt()),
        HEX.toHexDigits(request.iocGuid()),
        digits(request.dgid()),
        HEX.toHexDigits((short) request.pkey()),
        HEX.toHexDigits(request.serviceId()),
        request.toString());
  }

  private static Connection row(Login login, String made, Optional<String> refusal) {
    AddTarget request = login.request();
    return new Connection(
        login.from().withoutHost(),
        login.to(),
        HEX.toHexDigits(request.idExt()),
        HEX.toHexDigits(request.iocGuid()),
        digits(request.dgid()),
        HEX.toHexDigits((short) request.pkey()),
        HEX.toHexDigits(request.serviceId()),
        request.toString(),
        login.existed() ? "exists" : login.refusal().isPresent() ? "refused" : made,
        refusal);
  }

  private static SrpResult.Disk row(DiskPath disk) {
    return new SrpResult.Disk(
        disk.name(),
        disk.scsiHost(),
        disk.localPort().withoutHost(),
        disk.targetPort(),
        disk.dgid().map(SrpQuestions::digits),
        HEX.toHexDigits(disk.idExt()),
        disk.lun(),
        disk.bytes(),
        disk.state());
  }

  private static String digits(Gid gid) {
    return gid.toString().replace(":", "");
  }
}
