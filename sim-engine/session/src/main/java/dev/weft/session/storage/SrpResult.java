package dev.weft.session.storage;

import java.util.List;
import java.util.Optional;

/**
 * What an {@code srp} command has to say. Identifiers are hexadecimal digits, as in an add_target
 * string.
 *
 * @param errors why the command has failed, if it has
 */
public record SrpResult<R extends Record>(R report, List<String> errors) {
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

  /** {@code result} is connected, exists, planned or refused. */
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
      Optional<String> cause) {
    public static final String PLANNED = "planned";
  }

  public record Disks(List<Disk> disks) {}

  public record Disk(
      String disk,
      int scsiHost,
      String localPort,
      String targetPort,
      Optional<String> dgid,
      String idExt,
      long lun,
      long bytes,
      String state) {}
}
