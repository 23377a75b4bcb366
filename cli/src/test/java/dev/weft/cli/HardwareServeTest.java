package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Daemon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve --hardware --apply}, judged by the stock tools. */
class HardwareServeTest {
  @TempDir private Path folder;

  @Test
  void itAnswersAsMasterRoutesRoundALostLinkAndLeavesCleanly() throws IOException {
    Path rarely =
        Files.writeString(folder.resolve("sm.yaml"), "sm: {priority: 7, sweep_interval: 1h}");
    try (OnIbsim fabric = new OnIbsim(OnIbsim.tree(4, folder), folder);
        Daemon weft = fabric.weft("serve", "--apply", rarely).start()) {
      weft.await("subnet up\n");
      assertThat(fabric.tool("sminfo").env("SIM_HOST", fabric.id("node0009")).run().outOrFail())
          .contains("sm lid 1 ", "priority 7 state 3 SMINFO_MASTER");
      Map<String, Integer> lids = fabric.lids();
      int uplink = uplinkTaken(fabric, lids);

      fabric.console("Unlink \"%s\"[%d]", fabric.id("leaf01"), uplink);

      weft.await("trap 128");
      weft.await("47 links");
      weft.await("subnet up\n");
      assertThat(uplinkTaken(fabric, lids)).isNotEqualTo(uplink);
      assertThat(fabric.console("ReLink \"%s\"[%d]", fabric.id("leaf01"), uplink))
          .contains("got trap repress");
      weft.await("48 links");
      weft.await("subnet up\n");
      assertThat(fabric.activeLinks()).isEqualTo(48);
      assertThat(fabric.lids()).isEqualTo(lids);

      assertThat(fabric.run("saquery", "NR", lids.get("node0016"))).contains("node0016");
      assertThat(fabric.run("smpquery", "portinfo", 1)).contains("IsSM");
      assertThat(weft.terminate()).isZero();
      assertThat(fabric.run("smpquery", "portinfo", 1)).doesNotContain("IsSM");
    }
  }

  @Test
  void itsConsoleAnswersQuestionsOnTheManagersOwnPort() throws IOException {
    try (OnIbsim fabric = new OnIbsim(OnIbsim.tree(4, folder), folder)) {
      String log =
          fabric
              .weft("serve", "--apply")
              .input("check\ntrace node0001 node0016\ncheck\nWait 1\nQuit\n")
              .run()
              .outOrFail();

      assertThat(log)
          .containsSubsequence("subnet up", "ibsim0:", "node0016/mlx5_0:1: delivered")
          .doesNotContain("\nerror ");
    }
  }

  @Test
  void itComesUpUnderLoss() throws IOException {
    try (OnIbsim fabric = new OnIbsim(OnIbsim.tree(4, folder), folder)) {
      List<String> lossy = List.of("spine01", "core02", "node0007");
      lossy.forEach(name -> fabric.console("Error \"%s\" 20", fabric.id(name)));

      try (Daemon weft = fabric.weft("serve", "--apply", "--json").start()) {
        weft.await("\"subnet up\"");
        weft.terminate();
      }

      lossy.forEach(name -> fabric.console("Error \"%s\" 0", fabric.id(name)));
      assertThat(fabric.activeLinks()).isEqualTo(48);
    }
  }

  @Test
  void itStandsByForOpenSmAndTakesOverWithTheSameLids() throws IOException {
    Path often = Files.writeString(folder.resolve("sm.yaml"), "sm: {sweep_interval: 200ms}");
    try (OnIbsim fabric = new OnIbsim(OnIbsim.tree(4, folder), folder)) {
      try (Daemon openSm = fabric.openSm("node0016");
          Daemon weft = fabric.weft("serve", "--apply", often).start()) {
        weft.await("standing by for the subnet manager on node0016");
        Map<String, Integer> lids = fabric.lids();

        assertThat(openSm.log()).doesNotContain("STANDBY");
        openSm.terminate();

        weft.await("subnet up");
        assertThat(fabric.lids()).isEqualTo(lids);
        assertThat(fabric.tool("sminfo").env("SIM_HOST", fabric.id("node0009")).run().outOrFail())
            .contains("sm lid " + lids.get("node0001") + " ", "SMINFO_MASTER");
      }
    }
  }

  @Test
  void openSmGivesWayToAHigherPriority() throws IOException {
    Path higher = Files.writeString(folder.resolve("sm.yaml"), "sm: {priority: 2}");
    try (OnIbsim fabric = new OnIbsim(OnIbsim.tree(4, folder), folder);
        Daemon openSm = fabric.openSm("node0016");
        Daemon weft = fabric.weft("serve", "--apply", higher).start()) {
      openSm.await("Entering STANDBY state");
      weft.await("subnet up\n");
      assertThat(fabric.tool("sminfo").env("SIM_HOST", fabric.id("node0009")).run().outOrFail())
          .contains("priority 2 state 3 SMINFO_MASTER");
      assertThat(openSm.log()).as("a refused handover").doesNotContain("ERR 3111");
    }
  }

  private static int uplinkTaken(OnIbsim fabric, Map<String, Integer> lids) {
    String trace = fabric.run("ibtracert", lids.get("node0001"), lids.get("node0016"));
    assertThat(trace).containsPattern("To ca .*node0016");
    return Integer.parseInt(trace.lines().toList().get(2).replaceFirst("\\[(\\d+)].*", "$1"));
  }
}
