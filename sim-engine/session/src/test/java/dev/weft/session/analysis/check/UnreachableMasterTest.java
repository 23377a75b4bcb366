package dev.weft.session.analysis.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.ClassPortInfo;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Perf;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.sm.Drain;
import dev.weft.management.sm.SmSettings;
import dev.weft.simulator.Lab;
import dev.weft.simulator.PlacedSm;
import dev.weft.simulator.SmallFabrics;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.file.FabricFile;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnreachableMasterTest {
  private static final String LIMITED = "partitions: [{pkey: 0x10, full: all}]\n";

  @ParameterizedTest
  @ValueSource(strings = {"h1", "s1", "s2"})
  void aLimitedDefaultPartitionWithAFullMasterIsSound(String master) {
    try (Running fabric = Running.of(master, LIMITED)) {
      assertThat(fabric.diagnose().findings()).isEmpty();
      assertThat(fabric.diagnose().unchecked()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "h1, 0x7fff, h2/mlx5_0:1 and h3/mlx5_0:1 cannot reach the master on h1/mlx5_0:1: both ends are limited members",
    "s2, 0x7fff, cannot reach the master on s2:0: both ends are limited members",
    "h1, 0x8010, 'not in the default partition, and has the P_Key 0x8010'"
  })
  void theMastersPortMustBeAFullMember(String master, int key, String cause) {
    try (Running fabric = Running.of(master, LIMITED)) {
      fabric.giveKey(fabric.port(master), key);
      assertThat(fabric.causes()).singleElement().asString().contains(cause);
    }
  }

  @Test
  void aSwitchPortMayStopTheQueries() {
    try (Running fabric = Running.of("h1", LIMITED)) {
      fabric.giveKey(fabric.port("h1").farEnd(), 0x7fff);
      assertThat(fabric.causes())
          .singleElement()
          .asString()
          .endsWith("s1:1 enforces the P_Key 0x7fff, and stops queries with 0x7fff");
    }
  }

  @Test
  void theSmLidMustBeTheMasters() {
    try (Running fabric = Running.of("h1", "")) {
      int other = fabric.port("s3").lid();
      fabric.lab.setPort(fabric.port("h2").route(), 1, info -> info.set(PortInfo.SM_LID, 99));
      fabric.lab.setPort(fabric.port("h3").route(), 1, info -> info.set(PortInfo.SM_LID, other));
      assertThat(fabric.causes())
          .containsExactly(
              "h2/mlx5_0:1 cannot reach the master on h1/mlx5_0:1: queries go to SM LID 99, which no port has",
              "h3/mlx5_0:1 cannot reach the master on h1/mlx5_0:1: queries go to SM LID "
                  + other
                  + " on s3:0, where no manager answers");
    }
  }

  /** The devices are the judge: a MAD to the master's port takes the same way as a query. */
  @Property(seed = "1", tries = 120)
  void aHostIsReportedIfAndOnlyIfItGetsNoAnswer(@ForAll long seed) {
    Random random = new Random(seed);
    String master = random.nextBoolean() ? "h1" : "s2";
    try (Running fabric = Running.of(master, LIMITED)) {
      SubnetPort host = fabric.port("h3");
      SubnetPort sm = fabric.port(master);
      for (SubnetPort port : List.of(host, host.farEnd(), sm, fabric.port("h1").farEnd())) {
        if (random.nextInt(3) == 0) {
          fabric.giveKey(port, List.of(0xffff, 0x7fff, 0x8010).get(random.nextInt(3)));
        }
      }
      SubnetPort onTheWay = fabric.port("s" + (1 + random.nextInt(3)));
      if (!onTheWay.equals(sm) && random.nextBoolean()) {
        fabric.reroute(onTheWay, sm.lid(), random.nextInt(6));
      }

      boolean isReported =
          fabric.findings().stream()
              .anyMatch(found -> found.cause().matches(".*h3/.* cannot reach .*"));
      Optional<Mad> answer =
          fabric
              .lab
              .on("h3")
              .exchange(Perf.request(new Mad(), Mad.GET, ClassPortInfo.ATTRIBUTE, sm.lid(), 0));

      assertThat(isReported).isEqualTo(answer.isEmpty());
    }
  }

  /** A fabric that is changed behind its master's back, and looked at from the master's port. */
  private record Running(Lab lab, Subnet subnet) implements AutoCloseable {
    static Running of(String master, String sections) {
      FabricFile file = Lab.file(SmallFabrics.TRIANGLE + sections + "sm: {host: " + master + "}");
      Lab lab = Lab.of(file.topology()).on(master);
      return new Running(lab, lab.serve(PlacedSm.in(file)).get(0).subnet().orElseThrow());
    }

    SubnetPort port(String name) {
      return subnet.endPorts().stream()
          .filter(port -> port.node().description().startsWith(name))
          .findAny()
          .orElseThrow();
    }

    void giveKey(SubnetPort port, int key) {
      Struct block = new Struct(Smp.DATA_BYTES).set(TableBlocks.P_KEYS, 0, key);
      assertThat(
              lab.set(port.route(), Attribute.P_KEY_TABLE, port.keyModifier(0), block)
                  .get(Smp.STATUS))
          .isZero();
    }

    void reroute(SubnetPort sw, int lid, int exit) {
      Struct block = lab.get(sw.route(), Attribute.LINEAR_FORWARDING_TABLE, 0);
      lab.set(
          sw.route(),
          Attribute.LINEAR_FORWARDING_TABLE,
          0,
          block.set(TableBlocks.OUTPUT_PORTS, lid, exit));
    }

    Diagnosis diagnose() {
      Optional<Inspection> taken =
          lab.run(
              (port, clock, observer, done) ->
                  Inspection.take(SmSettings.DEFAULT.smpClient(port, clock), observer, done));
      Inspection seen = taken.orElseThrow();
      return Diagnosis.of(
          seen,
          SiteKnowledge.byDescriptions(seen.subnet(), NodeNameMap.NONE),
          Drain.NONE,
          List.of());
    }

    List<Finding> findings() {
      return diagnose().findings().stream()
          .filter(found -> found.kind() == FindingKind.UNREACHABLE_MASTER)
          .toList();
    }

    List<String> causes() {
      return findings().stream().map(Finding::cause).toList();
    }

    @Override
    public void close() {
      lab.close();
    }
  }
}
