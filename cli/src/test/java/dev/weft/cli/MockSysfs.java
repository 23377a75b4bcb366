package dev.weft.cli;

import dev.weft.management.srp.AddTarget;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The parts of sysfs that ib_srp fills, with the kernel's folders, links and formats. */
final class MockSysfs {
  final Path root;
  private int hosts;

  /** Two adapters of two ports each, and a SATA disk that is none of our business. */
  MockSysfs(Path root) throws IOException {
    this.root = root;
    for (String ca : List.of("mlx5_0", "mlx5_1")) {
      for (int port = 1; port <= 2; port++) {
        Path folder = classDevice("infiniband_srp", pci(ca), "srp-" + ca + "-" + port);
        write(folder, Map.of("ibdev", ca, "port", port));
        Files.createFile(folder.resolve("add_target"));
      }
    }
    write(scsiHost(pci("ahci"), "sda"), Map.of("proc_name", "ahci"));
  }

  String written(String ca, int port) throws IOException {
    return Files.readString(
        root.resolve("class/infiniband_srp/srp-" + ca + "-" + port + "/add_target"));
  }

  /**
   * What the kernel shows after a login, with one disk for each LUN from 0. Returns the SCSI host.
   */
  Path connect(String ca, int port, String request, String... disks) throws IOException {
    AddTarget target = AddTarget.parse(request, Location.of("test"));
    Path host = scsiHost(pci(ca), disks);
    write(
        host,
        Map.of(
            "proc_name",
            "ib_srp",
            "local_ib_device",
            ca,
            "local_ib_port",
            port,
            "orig_dgid",
            target.dgid(),
            "dgid",
            target.dgid(),
            "id_ext",
            "0x%016x".formatted(target.idExt()),
            "ioc_guid",
            "0x%016x".formatted(target.iocGuid()),
            "service_id",
            "0x%016x".formatted(target.serviceId()),
            "pkey",
            "0x%04x".formatted(target.pkey())));
    return host;
  }

  private Path scsiHost(Path parent, String... disks) throws IOException {
    int number = hosts++;
    Path device = parent.resolve("host" + number);
    for (int lun = 0; lun < disks.length; lun++) {
      Path unit = device.resolve("target%d:0:0/%<d:0:0:%d".formatted(number, lun));
      write(unit, Map.of("state", "running"));
      write(unit.resolve("block").resolve(disks[lun]), Map.of("size", 2048));
    }
    return classDevice("scsi_host", device, "host" + number);
  }

  private Path classDevice(String kind, Path parent, String name) throws IOException {
    Path folder = Files.createDirectories(parent.resolve(kind).resolve(name));
    Files.createSymbolicLink(folder.resolve("device"), folder.relativize(parent));
    Path index = Files.createDirectories(root.resolve("class").resolve(kind));
    Files.createSymbolicLink(index.resolve(name), index.relativize(folder));
    return folder;
  }

  private Path pci(String name) {
    return root.resolve(
        "devices/pci0000:00/0000:0" + List.of("ahci", "mlx5_0", "mlx5_1").indexOf(name) + ":00.0");
  }

  private static void write(Path folder, Map<String, Object> files) throws IOException {
    Files.createDirectories(folder);
    for (Map.Entry<String, Object> file : files.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue() + "\n");
    }
  }
}
