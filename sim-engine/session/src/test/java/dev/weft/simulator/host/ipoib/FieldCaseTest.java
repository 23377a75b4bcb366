package dev.weft.simulator.host.ipoib;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.scenario.script.Rig;
import dev.weft.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The example must notice each fault that it is about, by its effect and by the invariant. */
class FieldCaseTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      GROUPS_BY_LID           | bob has group 239.0.0.2, received 2: at 10.0.0.3, received is 0 | the table by LID holds the group ff12
      UPDATE_BEFORE_COMPARING | ping alice has lost 0: lost is 1                                | at 10.0.0.1, the table by address lacks fe80
      NO_EVICTION             | credited 2: at 10.0.0.1, credited is 6 for 10.0.0.3             | at 10.0.0.1, the table by LID lacks fe80
      """)
  void theExampleFailsWithEachFault(FaultyTables fault, String effect, String disagreement)
      throws IOException {
    assertThat(failures(example(), fault))
        .anyMatch(text -> text.contains(effect))
        .anyMatch(text -> text.contains(disagreement));
  }

  @Test
  void itIsTheSharingOfALidThatLosesAGroup() throws IOException {
    assertThat(
            failures(
                example().replace("groups_per_mlid: 2", "groups_per_mlid: 1"),
                FaultyTables.GROUPS_BY_LID))
        .isNotEmpty()
        .noneMatch(text -> text.contains("received"));
  }

  @Test
  void aSenderIsFoundByGidWithAGrhAndByLidWithout() throws IOException {
    Set<Integer> foundByLid = new HashSet<>();
    Rig rig =
        play(
            example(),
            listener ->
                new EndpointTables(listener) {
                  @Override
                  Optional<Endpoint> senderByLid(int lid, int queuePair) {
                    foundByLid.add(lid);
                    return super.senderByLid(lid, queuePair);
                  }
                });

    assertThat(rig.ending().failures()).isEmpty();
    assertThat(foundByLid).as("all but Alice's, which is 5").containsExactlyInAnyOrder(4, 6, 7);
  }

  private static List<String> failures(String yaml, FaultyTables fault) {
    return play(yaml, fault::make).ending().failures().stream()
        .map(verdict -> verdict.expected() + ": " + verdict.actual())
        .toList();
  }

  private static Rig play(String yaml, Function<EndpointTables.Listener, EndpointTables> tables) {
    return Rig.play(yaml, testbed -> testbed.ipoib().newTables = tables);
  }

  private static String example() throws IOException {
    return Files.readString(Project.ROOT.resolve("examples/ipoib-endpoints.yaml"));
  }
}
