package dev.weft.cli.srp;

import dev.weft.cli.output.Json;
import dev.weft.cli.output.Table;
import dev.weft.cli.output.Terminal;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.SrpTarget;
import dev.weft.session.storage.DiskPath;
import dev.weft.topology.text.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The reports of the srp commands, as tables or as JSON. */
public record SrpReport(Terminal terminal, boolean isJson) {
  private static final HexFormat HEX = HexFormat.of();

  private record Seen(PortName from, SrpTarget target) {}

  public record Targets(List<Target> targets, List<String> problems) {}

  public record Target(
      String localPort,
      String targetPort,
      int lid,
      String controller,
      String idExt,
      String iocGuid,
      String dgid,
      String pkey,
      String serviceId,
      String addTarget) {}

  public record Connections(List<Connection> connections, List<String> problems) {}

  public record Connection(
      String localPort,
      String targetPort,
      String idExt,
      String iocGuid,
      String dgid,
      String pkey,
      String serviceId,
      String addTarget,
      String result,
      Optional<String> cause) {}

  public record Disks(List<DiskRow> disks) {}

  public record DiskRow(
      String disk,
      int scsiHost,
      String localPort,
      String targetPort,
      Optional<String> dgid,
      String idExt,
      long lun,
      long bytes,
      String state) {}

  /** A local port, without the host that all of them share. */
  public static String label(PortName port) {
    return port.hca() + ":" + port.number();
  }

  public void targets(Map<PortName, List<SrpTarget>> byPort, List<String> problems)
      throws IOException {
    List<Seen> all = new ArrayList<>();
    byPort.forEach((port, targets) -> targets.forEach(target -> all.add(new Seen(port, target))));
    if (isJson) {
      Json.indented(
          new Targets(
              all.stream()
                  .map(
                      seen ->
                          new Target(
                              label(seen.from),
                              seen.target.port().toString(),
                              seen.target.lid(),
                              seen.target.controller(),
                              HEX.toHexDigits(seen.target.request().idExt()),
                              HEX.toHexDigits(seen.target.request().iocGuid()),
                              digits(seen.target.request().dgid()),
                              HEX.toHexDigits((short) seen.target.request().pkey()),
                              HEX.toHexDigits(seen.target.request().serviceId()),
                              seen.target.request().toString()))
                  .toList(),
              problems),
          terminal.out());
    } else if (all.isEmpty()) {
      terminal.println("No SRP target was found.");
    } else {
      Table table =
          Table.withHeadings(
              "Local port", "Target port", "LID", "P_Key", "id_ext", "ioc_guid", "Controller");
      for (Seen seen : all) {
        AddTarget request = seen.target.request();
        table.add(
            label(seen.from),
            seen.target.port(),
            seen.target.lid(),
            HEX.toHexDigits((short) request.pkey()),
            HEX.toHexDigits(request.idExt()),
            HEX.toHexDigits(request.iocGuid()),
            seen.target.controller());
      }
      table.print(terminal);
    }
  }

  /** {@code destination} names the file to which a port's planned connections would be written. */
  public void logins(Logins logins, Function<PortName, Path> destination) throws IOException {
    if (isJson) {
      Json.indented(
          new Connections(
              logins.all().stream()
                  .map(
                      login ->
                          new Connection(
                              label(login.localPort()),
                              login.targetPort(),
                              HEX.toHexDigits(login.request().idExt()),
                              HEX.toHexDigits(login.request().iocGuid()),
                              digits(login.request().dgid()),
                              HEX.toHexDigits((short) login.request().pkey()),
                              HEX.toHexDigits(login.request().serviceId()),
                              login.request().toString(),
                              login.result().toString(),
                              login.cause()))
                  .toList(),
              logins.problems()),
          terminal.out());
      return;
    }
    if (!logins.all().isEmpty()) {
      Table table = Table.withHeadings("Local port", "Target port", "id_ext", "Result");
      logins
          .all()
          .forEach(
              login ->
                  table.add(
                      label(login.localPort()),
                      login.targetPort(),
                      HEX.toHexDigits(login.request().idExt()),
                      login.result()));
      table.print(terminal);
    }
    List<SrpLogin> planned =
        logins.all().stream().filter(login -> login.result() == SrpLogin.Result.PLANNED).toList();
    if (!planned.isEmpty()) {
      terminal.println("");
      terminal.println("Nothing was written. --apply would write:");
    }
    for (SrpLogin login : planned) {
      terminal.println("  " + login.request() + " > " + destination.apply(login.localPort()));
    }
  }

  /** What went wrong goes to standard error, whichever form the report takes. */
  public void complain(Logins logins) {
    logins.problems().forEach(terminal::error);
    for (SrpLogin login : logins.all()) {
      login
          .cause()
          .ifPresent(
              cause ->
                  terminal.error(
                      label(login.localPort()) + " to " + login.targetPort() + ": " + cause));
    }
  }

  public void disks(List<DiskPath> found) throws IOException {
    List<DiskPath> disks =
        found.stream()
            .sorted(
                Comparator.comparing(DiskPath::localPort)
                    .thenComparingInt(DiskPath::scsiHost)
                    .thenComparingLong(DiskPath::lun))
            .toList();
    if (isJson) {
      Json.indented(
          new Disks(
              disks.stream()
                  .map(
                      disk ->
                          new DiskRow(
                              disk.name(),
                              disk.scsiHost(),
                              label(disk.localPort()),
                              disk.targetPort(),
                              disk.dgid().map(SrpReport::digits),
                              HEX.toHexDigits(disk.idExt()),
                              disk.lun(),
                              disk.bytes(),
                              disk.state()))
                  .toList()),
          terminal.out());
    } else if (disks.isEmpty()) {
      terminal.println("There is no SRP disk.");
    } else {
      Table table =
          Table.withHeadings(
              "Disk", "SCSI host", "Local port", "Target port", "LUN", "Size", "State");
      disks.forEach(
          disk ->
              table.add(
                  disk.name(),
                  "host" + disk.scsiHost(),
                  label(disk.localPort()),
                  disk.targetPort(),
                  disk.lun(),
                  Units.bytes(disk.bytes()),
                  disk.state()));
      table.print(terminal);
    }
  }

  private static String digits(Gid gid) {
    return gid.toString().replace(":", "");
  }
}
