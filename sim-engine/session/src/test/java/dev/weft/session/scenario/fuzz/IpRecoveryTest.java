package dev.weft.session.scenario.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.script.Rig;
import dev.weft.topology.file.YamlWriter;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.yaml.YamlParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Tables that agree could still be useless, so after random faults the interfaces must also talk.
 */
class IpRecoveryTest {
  private static final int SEEDS = 40;
  private static final String FABRIC =
      """
      switches: {s1: {ports: 8}, "s[2-3]": {ports: 8, enhanced_port0: false}}
      hosts: {"h[1-6]": {}}
      links: ["h[1-3] -- s[1-3]:1", "h[4-6] -- s[1-3]:2", "s[1-3]:5 -- s[2,3,1]:6"]
      sm: {groups_per_mlid: 2}
      ipoib:
        - {hosts: "h[1-4]", address: 10.0.0.1/24}
        - {hosts: "h[5-6]", address: 10.0.0.5/24, grh: true}
      """;

  @Test
  void hostsThatReachEachOtherCanPingAfterAnyFaults() throws IOException {
    FuzzTarget target = FuzzTarget.of(Rig.spec(FABRIC));
    int judged = 0;

    for (int seed = 1; seed <= SEEDS; seed++) {
      FuzzTrial trial = FuzzTrial.of(target, seed);
      String steps =
          """
          - {at: %s, expect: {record: NodeRecord, count: 9}}
          - ping: {from: "h[1-6]", to: "h[1-6]", name: first, count: 5}
          - {at: %s, ping: {from: "h[1-6]", to: "h[1-6]", name: last}}
          - {within: 1s, expect: {ping: last, lost: 0}}
          """
              .formatted(
                  Durations.text(trial.judgement()),
                  Durations.text(trial.judgement().plusSeconds(6)));
      List<Tree.Mapping> all = new ArrayList<>(trial.faults());
      ((Tree.Sequence) YamlParser.parse(steps, "test"))
          .items()
          .forEach(step -> all.add((Tree.Mapping) step));
      StringBuilder text = new StringBuilder();
      YamlWriter.write(trial.with(all).spec().file(), text);
      List<Verdict> failures = Rig.play(text.toString()).ending().failures();
      // Faults may leave the fabric in pieces. A port that is slower than the broadcast group may
      // not join it.
      if (!text.toString().matches("(?s).*rate: (1x|2x).*")
          && failures.stream().allMatch(verdict -> verdict.expected().startsWith("ping"))) {
        judged++;
        assertThat(failures).as("seed %s:%n%s", seed, text).isEmpty();
      }
    }

    assertThat(judged).isGreaterThan(SEEDS / 3);
  }
}
