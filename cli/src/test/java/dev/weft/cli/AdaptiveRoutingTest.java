package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.passthrough.attach.AttachLibrary;
import dev.weft.testing.Command;
import dev.weft.testing.Peers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --hardware} on a fabric in which leaf1, by a shim, answers a Get of ARInfo. */
class AdaptiveRoutingTest {
  private static final String CAVEAT = "covers static routes only: leaf1 can route adaptively";
  private static final String SET = "sent a Set";

  @TempDir private static Path folder;
  @AutoClose private static ServedFabric served;
  private static Path file;

  @BeforeAll
  static void start() throws IOException {
    try (InputStream source = AdaptiveRoutingTest.class.getResourceAsStream("adaptive.c")) {
      Files.copy(source, folder.resolve("adaptive.c"));
    }
    Path attach = AttachLibrary.find().file();
    Command.of(
            Peers.tool("cc"), "-shared", "-fPIC", "-o", "adaptive.so", "adaptive.c", attach, "-ldl")
        .in(folder)
        .run()
        .outOrFail();
    file = SmallTree.with("", folder);
    served = new ServedFabric(file, folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"check", "trace a2 c1", "trace 1 5", "what-if"})
  void aReportSaysThatItCoversStaticRoutesOnly(String command) throws IOException {
    assertThat(shimmed(served, command).outOrFail()).contains(CAVEAT);
    assertNamesLeaf1(Weft.json(shimmed(served, command + " --json").outOrFail()));
  }

  @Test
  void soDoesAnExport() {
    Command.Result export = shimmed(served, "export --to yaml");

    assertThat(export.outOrFail()).contains("tables:");
    assertThat(export.err()).contains(CAVEAT).doesNotContain(SET);
  }

  @Test
  void soDoesAMergeOfShards() throws IOException {
    Path shard = folder.resolve("shard.json");
    Files.writeString(shard, shimmed(served, "what-if --json --shard 1/1").outOrFail());

    assertThat(Weft.ok("what-if", "--merge", shard)).contains(CAVEAT);
    assertNamesLeaf1(Weft.json(Weft.ok("what-if", "--merge", shard, "--json")));
  }

  @Test
  void simulatedSwitchesRefuseArInfo() {
    assertThat(
            Weft.ok("check", file, "--json")
                + Weft.ok("trace", file, "a2", "c1", "--json")
                + Weft.ok("what-if", file))
        .doesNotContain("static", "adaptive");
  }

  @Test
  void applyRefusesBeforeItsFirstSetUnlessTheFileGivesAdaptiveRoutingUp() throws IOException {
    Path consent = Files.writeString(folder.resolve("sm.yaml"), "sm: {adaptive_routing: false}");
    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm")) {
      fabric.tool("opensm", "--once", "-f", "stdout").env("SIM_HOST", "c1").run().outOrFail();
      String before = fabric.run("smpquery", "-D", "portinfo", 0);

      Command.Result refused = shimmed(fabric, "run --apply");
      assertThat(refused.status()).isEqualTo(3);
      assertThat(refused.err())
          .contains("leaf1 can route adaptively", "adaptive_routing: false")
          .doesNotContain(SET);
      assertThat(fabric.run("smpquery", "-D", "portinfo", 0)).isEqualTo(before);

      Command.Result applied = shimmed(fabric, "run --apply " + consent.getFileName());
      assertThat(applied.outOrFail()).contains("subnet up");
      assertThat(applied.err()).contains(SET);
      assertThat(fabric.run("smpquery", "-D", "portinfo", 0)).isNotEqualTo(before);
    }
  }

  @Test
  void aManagerOnHardwareRefusesAdaptiveRoutingAndTakesArUpdnForUpdn() throws IOException {
    Files.writeString(folder.resolve("on.yaml"), "sm: {adaptive_routing: true}");
    Files.writeString(folder.resolve("ar.conf"), "routing_engine ar_updn");
    Command.Result refused = shimmed(served, "run --apply on.yaml");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("on.yaml:1", "is for simulation").doesNotContain(SET);
    assertThat(shimmed(served, "run --opensm-conf ar.conf").err())
        .contains("ar_updn is taken for updn")
        .doesNotContain(SET, "is for simulation");
  }

  private static void assertNamesLeaf1(JsonNode report) {
    assertThat(report.get("static_routes_only").asBoolean()).isTrue();
    assertThat(report.get("adaptive_switches")).map(JsonNode::asText).containsExactly("leaf1");
  }

  private static Command.Result shimmed(ServedFabric fabric, String command) {
    return fabric
        .weft((Object[]) (command + " --hardware").split(" "))
        .env("WEFT_UMAD_LIBRARY", folder.resolve("adaptive.so"))
        .run();
  }
}
