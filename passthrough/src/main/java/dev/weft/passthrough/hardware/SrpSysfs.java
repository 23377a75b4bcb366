package dev.weft.passthrough.hardware;

import dev.weft.management.mad.sa.Gid;
import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.PortName;
import dev.weft.passthrough.EnvironmentException;
import dev.weft.session.storage.DiskPath;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Linux's SRP initiator, as sysfs shows it. A connection's port is read only from its SCSI host:
 * the {@code device} links of an adapter's ports all lead to one PCI device, which has the disks of
 * them all.
 */
public record SrpSysfs(Path root) {
  private static final int SECTOR_BYTES = 512;
  private static final Pattern HOST = Pattern.compile("host\\d{1,9}");
  private static final Pattern TARGET = Pattern.compile("target\\d+:\\d+:\\d+");
  private static final Pattern UNIT = Pattern.compile("\\d+:\\d+:\\d+:\\d+");
  private static final Pattern ANY = Pattern.compile(".+");

  public static SrpSysfs ofThisMachine() {
    return new SrpSysfs(Path.of(System.getenv().getOrDefault("SYSFS_PATH", "/sys")));
  }

  /** {@code localPort} is such as {@code mlx5_0:1}. */
  public Path addTargetFile(String localPort) {
    return root.resolve("class/infiniband_srp/srp-" + localPort.replace(':', '-') + "/add_target");
  }

  /**
   * The most data that ib_srp puts in a request: 0 if that is off, or the module is old or not
   * loaded.
   */
  int immediateBytes() {
    Path parameters = root.resolve("module/ib_srp/parameters");
    return text(parameters, "use_imm_data").equals(Optional.of("Y"))
        ? parse(
            parameters,
            "max_imm_data",
            text -> (int) Math.min(Integer.MAX_VALUE, Long.parseLong(text)))
        : 0;
  }

  /** The NodeDescription of a local adapter. */
  String description(String hca) {
    return parse(root.resolve("class/infiniband/" + hca), "node_desc", text -> text);
  }

  /** sysfs does not show a connection's {@code initiator_ext}, so these have none. */
  List<AddTarget> connections(PortName port) {
    return fromEachHost(
        host ->
            localPort(host).withoutHost().equals(port.withoutHost())
                ? dgid(host).map(gid -> request(host, gid)).stream()
                : Stream.empty());
  }

  public List<DiskPath> disks() {
    return fromEachHost(
        host ->
            children(host.resolve("device"), TARGET)
                .flatMap(target -> children(target, UNIT))
                .flatMap(
                    unit ->
                        children(unit.resolve("block"), ANY)
                            .map(block -> disk(host, unit, block))));
  }

  /** The write returns once the kernel has logged in, or failed to. */
  Optional<String> add(PortName port, AddTarget request) {
    Path file = addTargetFile(port.withoutHost());
    try {
      Files.writeString(file, request + "\n", StandardOpenOption.APPEND);
      return Optional.empty();
    } catch (NoSuchFileException e) {
      throw new EnvironmentException(
          "there is no " + file, "Load the SRP initiator with modprobe ib_srp");
    } catch (AccessDeniedException e) {
      throw new EnvironmentException("no permission to write " + file, "Run as root");
    } catch (IOException e) {
      return Optional.of(
          "writing add_target failed (" + e.getMessage() + "); the kernel's log has the cause");
    }
  }

  private static AddTarget request(Path host, Gid dgid) {
    long idExt = hex(host, "id_ext");
    long iocGuid = hex(host, "ioc_guid");
    return new AddTarget(
        idExt, iocGuid, dgid, (int) hex(host, "pkey"), hex(host, "service_id"), Map.of());
  }

  private static DiskPath disk(Path host, Path unit, Path block) {
    Optional<Gid> dgid = dgid(host);
    return new DiskPath(
        name(block),
        number(host),
        Long.parseUnsignedLong(name(unit).replaceFirst(".*:", "")),
        localPort(host),
        dgid.map(Gid::toString).orElse("by IP address"),
        dgid,
        hex(host, "id_ext"),
        parse(block, "size", Long::parseLong) * SECTOR_BYTES,
        text(unit, "state").orElse("unknown"));
  }

  /** A host that is removed while it is being read is left out. */
  private <T> List<T> fromEachHost(Function<Path, Stream<T>> reader) {
    List<T> all = new ArrayList<>();
    for (Path host :
        children(root.resolve("class/scsi_host"), HOST)
            .sorted(Comparator.comparingInt(SrpSysfs::number))
            .toList()) {
      try {
        if (Files.exists(host.resolve("local_ib_device"))) {
          all.addAll(reader.apply(host).toList());
        }
      } catch (EnvironmentException e) {
        if (Files.exists(host)) {
          throw e;
        }
      }
    }
    return all;
  }

  private static PortName localPort(Path host) {
    return new PortName(
        RealSrpHost.UNNAMED,
        parse(host, "local_ib_device", text -> text),
        parse(host, "local_ib_port", Integer::parseInt));
  }

  /**
   * The GID that was asked for, before any redirection. Reading it fails after a login by IP
   * address.
   */
  private static Optional<Gid> dgid(Path host) {
    return Stream.of("orig_dgid", "dgid")
        .filter(file -> text(host, file).isPresent())
        .findFirst()
        .map(file -> parse(host, file, text -> gid(text.replace(":", ""))));
  }

  private static Gid gid(String digits) {
    return new Gid(
        HexFormat.fromHexDigitsToLong(digits, 0, 16),
        HexFormat.fromHexDigitsToLong(digits.substring(16)));
  }

  private static long hex(Path folder, String file) {
    return parse(folder, file, text -> HexFormat.fromHexDigitsToLong(text.replaceFirst("^0x", "")));
  }

  private static <T> T parse(Path folder, String file, Function<String, T> parser) {
    try {
      return parser.apply(text(folder, file).orElseThrow());
    } catch (IllegalArgumentException | IndexOutOfBoundsException | NoSuchElementException e) {
      throw unreadable(folder.resolve(file));
    }
  }

  private static Optional<String> text(Path folder, String file) {
    try {
      return Optional.of(Files.readString(folder.resolve(file)).strip());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static Stream<Path> children(Path folder, Pattern names) {
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(child -> names.matcher(name(child)).matches()).toList().stream();
    } catch (NoSuchFileException e) {
      return Stream.empty();
    } catch (IOException e) {
      throw unreadable(folder);
    }
  }

  private static EnvironmentException unreadable(Path path) {
    return new EnvironmentException(
        "cannot read " + path + " as Linux writes it",
        "Check that sysfs is mounted, at /sys or at SYSFS_PATH");
  }

  private static int number(Path host) {
    return Integer.parseInt(name(host).substring("host".length()));
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
