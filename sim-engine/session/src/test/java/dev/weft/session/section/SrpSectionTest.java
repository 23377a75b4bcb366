package dev.weft.session.section;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.session.SimulatedSession;
import dev.weft.session.scenario.script.Rig;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.Lab;
import dev.weft.simulator.host.srp.targets.TargetPort;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SrpSectionTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      targets: {port: sw, luns: 1GiB}                                   | sw is not a host
      targets: {port: array}                                            | a target needs 'luns'
      targets: {port: array, luns: 1G}                                  | could be decimal or binary
      volumes: {data: 1GiB}, targets: {port: array, luns: date}         | there is no volume 'date'
      volumes: {1st: 1GiB}                                              | a volume's name is a letter
      volumes: {'v[1-2]': 1GiB, v2: 1GiB}                               | there is already a volume 'v2'
      volumes: {'v[0-256]': 1GiB}, targets: {port: array, luns: 'v[0-256]'} | the highest LUN is 255
      targets: {port: array, luns: {1: 1GiB, 01: 1GiB}}                 | LUN 1 is given twice
      targets: [{port: array, luns: []}, {port: 'array:2', luns: []}]   | array/mlx5_0:2 already has this target
      targets: {port: array, luns: [], id_ext: 12}                      | is not an identifier
      dev_loss_tmo: 10s                                                 | which is 15 s, must be off or less than dev_loss_tmo
      volumes: {v: {file: DIR/none}}                                    | there is no file
      volumes: {v: {file: DIR}}                                         | is not a regular file
      volumes: {v: {file: DIR/image, size: 1GiB}}                       | the file has 1,024 bytes, and is never resized
      volumes: {v: {file: DIR/image, block_size: 4096}}                 | not one or more whole blocks
      volumes: {v: {file: DIR/image}, w: {file: DIR/link}}              | already holds the volume v
      """)
  void badInputIsRefusedAtItsLine(String section, String words) throws IOException {
    Path image = Files.write(folder.resolve("image"), new byte[1024]);
    Files.createLink(folder.resolve("link"), image);
    assertThatThrownBy(() -> Rig.play(Storage.file(section.replace("DIR", folder.toString()))))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(".yaml:8: ", words);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("image", "link");
    assertThat(image).hasSize(1024);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      srp_connect: {from: client, add_target: 'id_ext=1,dgid=2'} | the add_target string lacks ioc_guid, pkey, service_id
      srp_connect: 'client:2'                                    | expected whole hosts
      srp_connect: client, at: boot                              | nothing at boot
      target_down: client                                        | 'client' has no SRP target
      io: {from: client}                                         | needs 'count' or 'duration'
      io: {from: client, count: 1, size: 4kB}                    | 4KiB is 4,096 bytes
      io: {from: client, count: 1, span: 1KiB}                   | one I/O is larger
      io: {from: client, count: 1, span: 2GiB, verify: true}     | the span is at most 1GiB
      expect: {io: mixed, failed: 0}                             | no I/O load named 'mixed'
      """)
  void aBadStepIsRefusedBeforeTheRun(String step, String words) {
    assertThatThrownBy(
            () -> Rig.play(Storage.file("targets: {port: array, luns: 1GiB}", "{" + step + "}")))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(".yaml:9: ", words);
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "0, 0x10000", "1, 0", "1, 0x10000"})
  void aWrittenTargetReadsBackWithItsIdentifiers(long extensionChange, long serviceChange) {
    Topology topology = Lab.file("hosts: {'h[1-8]': {}}\nlinks: ['h[1-4] -- h[5-8]']").topology();
    List<TargetIdentity> written = new ArrayList<>();
    for (int node = 0; node < topology.nodes().size(); node++) {
      long extension = topology.nodes().get(node).endPort(1).guid() ^ extensionChange;
      written.add(
          new TargetIdentity(
              new PortRef(node, 1),
              7,
              extension,
              extension ^ serviceChange,
              0x100,
              Optional.empty()));
    }

    assertThat(written)
        .as("GUIDs with and without the bit that the default service id clears")
        .extracting(target -> target.idExtension() & 0x10000)
        .contains(0L, 0x10000L);
    assertThat(SrpSection.read(TargetIdentity.section(written, topology), topology).targets())
        .extracting(TargetPort::idExtension, TargetPort::serviceId)
        .isEqualTo(
            written.stream()
                .map(target -> tuple(target.idExtension(), target.serviceId()))
                .toList());
  }

  @Test
  void aFileServesOneSimulationAtATime() throws IOException {
    Path image = Files.write(folder.resolve("image"), new byte[1024]);
    FabricSpec spec = Rig.spec(Storage.file("volumes: {v: {file: " + image + "}}"));
    SimulatedSession first = Rig.boot(spec);
    try (first) {
      assertThatThrownBy(() -> Rig.boot(spec))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("is in use");
      // The refusal must not cost the first its lock against other processes.
      assertThat(Files.readString(Path.of("/proc/locks")))
          .contains(":" + Files.getAttribute(image, "unix:ino") + " ");
    }
    assertThatNoException().isThrownBy(() -> Rig.boot(spec).close());
  }
}
