package dev.weft.cli.text;

import dev.weft.cli.output.Table;
import dev.weft.cli.output.Terminal;
import dev.weft.passthrough.hardware.SrpSysfs;
import dev.weft.session.storage.SrpResult;
import dev.weft.topology.text.Units;
import java.util.ArrayList;
import java.util.List;

/** The results of the srp commands, for people. */
public final class SrpSummary {
  private SrpSummary() {}

  public static void targets(SrpResult.Targets result, Terminal terminal) {
    if (result.targets().isEmpty()) {
      terminal.println("No SRP target was found.");
      return;
    }
    Table table =
        Table.withHeadings(
            "Local port", "Target port", "LID", "P_Key", "id_ext", "ioc_guid", "Controller");
    for (SrpResult.Target row : result.targets()) {
      table.add(
          row.localPort(),
          row.targetPort(),
          row.lid(),
          row.pkey(),
          row.idExt(),
          row.iocGuid(),
          row.controller());
    }
    table.print(terminal);
  }

  /** As {@code ibsrpdm -c} prints them. */
  public static void addTargetStrings(SrpResult.Targets result, Terminal terminal) {
    result.targets().forEach(target -> terminal.println(target.addTarget()));
  }

  public static void connections(SrpResult.Connections result, Terminal terminal) {
    Table table = Table.withHeadings("Local port", "Target port", "id_ext", "Result");
    List<String> writes = new ArrayList<>();
    for (SrpResult.Connection row : result.connections()) {
      table.add(row.localPort(), row.targetPort(), row.idExt(), row.result());
      if (row.result().equals(SrpResult.Connection.PLANNED)) {
        writes.add(
            row.addTarget() + " > " + SrpSysfs.ofThisMachine().addTargetFile(row.localPort()));
      }
    }
    if (!result.connections().isEmpty()) {
      table.print(terminal);
    }
    if (!writes.isEmpty()) {
      terminal.println("");
      terminal.println("Nothing was written. --apply would write:");
      writes.forEach(line -> terminal.println("  " + line));
    }
  }

  public static void disks(SrpResult.Disks result, Terminal terminal) {
    if (result.disks().isEmpty()) {
      terminal.println("There is no SRP disk.");
      return;
    }
    Table table =
        Table.withHeadings(
            "Disk", "SCSI host", "Local port", "Target port", "LUN", "Size", "State");
    for (SrpResult.Disk row : result.disks()) {
      table.add(
          row.disk(),
          "host" + row.scsiHost(),
          row.localPort(),
          row.targetPort(),
          row.lun(),
          Units.bytes(row.bytes()),
          row.state());
    }
    table.print(terminal);
  }
}
