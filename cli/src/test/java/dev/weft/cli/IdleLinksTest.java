package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Links that are up and carry nothing: those in Init, and those that are drained. */
class IdleLinksTest {
  @TempDir private Path folder;

  private JsonNode whatIf(String changes, Object... flags) throws IOException {
    Weft result =
        Weft.run(
            Stream.concat(
                    Stream.of("what-if", SmallTree.with(changes, folder), "--json"),
                    Stream.of(flags))
                .toArray());
    assertThat(result.status()).as(result.err()).isZero();
    return Weft.json(result.out());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"capture: {not_active: ['leaf3:6']}", "capture: {not_active: ['spine2:3']}"})
  void aLinkInInitIsNoWayRound(String state) throws IOException {
    assertThat(whatIf(state, "--fail", "spine1").at("/failures/0/hosts_cut_off"))
        .hasToString("[\"c1\",\"c2\",\"c3\",\"c4\"]");
    assertThat(whatIf(state).findValuesAsText("name"))
        .contains("leaf3:5 -- spine1:3")
        .doesNotContain("leaf3:6 -- spine2:3");
  }

  @Test
  void norIsItCapacity() throws IOException {
    String third = "links: => links:;  - leaf[1-3]:7 -- spine1:[4-6]";
    String idle = third + " & capture: {not_active: ['spine1:4', 'spine1:5', 'spine1:6']}";
    JsonNode capacity = whatIf(idle, "--fail", "leaf3:6").at("/failures/0/capacity");

    assertThat(capacity.get("before_gbps").asInt()).isEqualTo(400);
    assertThat(capacity.get("after_gbps").asInt()).isEqualTo(200);
    assertThat(whatIf(third, "--fail", "leaf3:6").at("/failures/0/capacity/before_gbps").asInt())
        .isEqualTo(600);
  }

  @Test
  void whatLiesOnlyBeyondSuchLinksIsLeftOutEvenWithTheManager() throws IOException {
    String state = "capture: {not_active: ['leaf1:5', 'leaf1:6', 'leaf2:1']}";

    assertThat(whatIf(state).get("groups"))
        .hasToString(
            """
        [{"name":"leaf2","hosts":["b2","b3","b4"]},{"name":"leaf3","hosts":["c1","c2","c3","c4"]}]""");
    assertThat(Weft.run("what-if", SmallTree.with(state, folder)).err())
        .contains(
            "found in Init or Armed: b1/mlx5_0:1 -- leaf2:1",
            "no Active links lead to them: a1/mlx5_0:1");
  }

  @Test
  void aDrainedSpineIsNoWayRound() throws IOException {
    assertThat(whatIf("sm: {drain: spine2}", "--fail", "spine1").at("/failures/0/hosts_cut_off"))
        .isNotEmpty();
    assertThat(whatIf("sm: {drain: []}", "--fail", "spine1").at("/failures/0/hosts_cut_off"))
        .isEmpty();
  }

  @Test
  void aDrainIsOneFindingThatNamesItsLinks() throws IOException {
    Checked checked = Checked.of(SmallTree.with("{at: 1s, drain: spine2}", folder));

    assertThat(checked.kinds()).containsExactly("warning unused_links");
    assertThat(checked.causes().get(0))
        .contains("2 Active links are out of use", "carries 32 routes", "would carry 16 routes");
    assertThat(checked.ports(0)).hasSize(4).allMatch(port -> port.matches("leaf.:6|spine2:."));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sm: {drain: spine2}",
        "sm: {drain: 'leaf3:6'}",
        "sm: {drain: 'spine2:3'}",
        "sm: {drain: leaf3}",
        "{at: 1s, drain: spine2, for: 1s}"
      })
  void theFilesOwnDrainAndOneThatHasEndedAreNone(String drain) throws IOException {
    assertThat(Checked.of(SmallTree.with(drain, folder)).causes()).isEmpty();
  }

  @Test
  void balanceIsJudgedAmongTheLinksInUse() throws IOException {
    String changes =
        "links: => links:;  - leaf[1-3]:7 -- spine1:[4-6] & sm: {drain: spine2} & {at: 1s, set_route: {switch: leaf1, to: 'b[1-4],c[1-4]', port: 5}}";

    assertThat(Checked.of(SmallTree.with(changes, folder)).causes())
        .containsExactly(
            "leaf1:5 carries 32 routes between hosts, and with the engine auto no link would carry more than 16 routes");
  }

  @Test
  void undrainSaysWhatWasNotDrained() throws IOException {
    Path file =
        SmallTree.with(
            "sm: {drain: spine2} & {at: 1s, undrain: 'spine[1-2]'} & {at: 2s, drain: 'leaf1:5'} & {at: 3s, undrain: 'spine1:1'}",
            folder);

    assertThat(Weft.ok("run", file).lines().filter(line -> line.contains("not drained")))
        .singleElement()
        .asString()
        .endsWith("no drain to end: spine1");
  }
}
