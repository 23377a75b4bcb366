package dev.weft.session.scenario.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.event.Progress;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.routing.RoutingEngines;
import dev.weft.session.FabricState;
import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.script.Rig;
import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.Overrides;
import dev.weft.simulator.Lab;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.InputFiles;
import dev.weft.topology.file.YamlWriter;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.yaml.YamlParser;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrialsTest {
  private static final String DUAL_PORT =
      """
      switches:
        s1: {ports: 8}
        s[2-3]: {ports: 8, enhanced_port0: false}
      hosts:
        h[1-4]: {hcas: {mlx5_0: {ports: 2}}}
      links:
        - h[1-4]/mlx5_0:1 -- s1:[1-4]
        - h[1-4]/mlx5_0:2 -- s2:[1-4]
        - s[1-3]:5 -- s[2,3,1]:6
      """;

  private static final String INTERFACES = "ipoib: {hosts: 'h[1-4]:[1-2]', address: 10.0.0.1/24}\n";

  /** Shortest paths are free of credit loops on a line, and not once it is closed to a ring. */
  private static final String LINE =
      """
      switches:
        s[1-5]: {ports: 3, enhanced_port0: false}
      hosts:
        h[1-5]: {}
      links:
        - h[1-5] -- s[1-5]:1
        - s[1-4]:2 -- s[2-5]:3
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "generate: {fat_tree: {radix: 4, levels: 3}}",
        "generate: {torus: {dims: 3x3}}\nsm: {routing: updn, max_outstanding_smps: 2}",
        "generate: {dragonfly: {switches_per_group: 2, hosts_per_switch: 1, groups: 4}}",
        "hosts: {a: {}, b: {}}\nlinks: [a -- b]",
        DUAL_PORT + "sm: {lmc: 4}",
        "generate: {fat_tree: {radix: 4, levels: 2}}\nsm: {adaptive_routing: true, congestion_control: true}",
        DUAL_PORT + INTERFACES + "sm: {groups_per_mlid: 2}",
        DUAL_PORT + "sm: {m_key: 0x1234, m_key_protection: 2, m_key_lease: 1min}"
      })
  void theManagersSurviveTheFixedSeeds(String fabric) throws IOException {
    assertThat(
            new FuzzCampaign(target(fabric), 1, 30, Optional.empty(), 2)
                .run(seed -> Files.createTempFile("replay", ".yaml"), Progress.NONE, warning -> {})
                .failures())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "'', 10, 30",
    "'sm: {adaptive_routing: true}', 60, 60",
    "'sm: {adaptive_routing: false}', 0, 0"
  })
  void seedsVaryOnlyWhatTheFileLeavesOpen(String section, int least, int most) {
    FuzzTarget target = target(DUAL_PORT + section);
    List<FabricSpec> specs =
        LongStream.rangeClosed(1, 60).mapToObj(seed -> FuzzTrial.of(target, seed).spec()).toList();

    assertThat(specs)
        .filteredOn(spec -> spec.managers().get(0).settings().isAdaptive())
        .hasSizeBetween(least, most);
    assertThat(specs)
        .filteredOn(spec -> spec.managers().get(0).settings().controlsCongestion())
        .hasSizeBetween(10, 30);
    assertThat(specs)
        .filteredOn(spec -> spec.file().section("model").isPresent())
        .hasSizeBetween(5, 25);
  }

  @Test
  void everyKindOfStepIsMadeUp() {
    FuzzTarget target =
        target(
            DUAL_PORT
                + INTERFACES
                + "srp: {targets: {port: h4, luns: 1GiB}, arrays: {box: {controllers: {a: 'h4:1', b: 'h4:2'}}}}\n");
    Set<String> used =
        LongStream.rangeClosed(1, 100)
            .mapToObj(
                seed ->
                    FuzzTrial.of(target, seed).spec().file().sections().get(ScenarioSection.NAME))
            .flatMap(steps -> ((Tree.Sequence) steps).items().stream())
            .flatMap(step -> ((Tree.Mapping) step).entries().stream())
            .map(Tree.Entry::key)
            .collect(Collectors.toSet());
    assertThat(
            ScenarioSection.KEYS.all().stream().map(Key::name).filter(name -> !used.contains(name)))
        .as("keys of a step that no Move makes")
        // No manager is told of a set_route, so none could be expected to recover from it.
        .containsExactlyInAnyOrder("within", "throughout", "set_route");
  }

  @Test
  void faultsLandInMidSweepLeaveAManagerAndReplayFromText() throws IOException {
    FuzzTarget target = target(DUAL_PORT);
    int struck = 0;
    for (int seed = 1; seed <= 40; seed++) {
      FabricSpec spec = FuzzTrial.of(target, seed).spec();
      Rig played = Rig.play(spec);
      assertThat(played.managers()).extracting(FabricState.Manager::state).contains(SmState.MASTER);
      assertThat(replay(spec.file()).timeline()).isEqualTo(played.timeline());
      struck += hasStepInMidSweep(played.timeline()) ? 1 : 0;
    }

    assertThat(struck).isGreaterThanOrEqualTo(10);
  }

  @Test
  void shrinkingKeepsTheOneStepThatMatters() throws IOException {
    FuzzTarget target =
        FuzzTarget.of(
            FabricSpec.of(
                Lab.file(LINE),
                new InputFiles(),
                new Overrides(
                    RoutingEngines.named("minhop"),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty())));
    FuzzTrial trial =
        trial(
            target,
            """
        - {at: 1s, reboot: h3}
        - {at: 2s, start_sm: h4}
        - {at: 3s, remove_cable: h5}
        - {at: 4s, add_cable: "s5:2 -- s1:3"}
        - {at: 5s, add_cable: h5 -- s5}
        - {at: 6s, stop_sm: h4, for: 1s}
        - {at: 7s, mad_loss: {share: 5%}, for: 2s}
        """);
    Shrinker.Shrunken shrunken = Shrinker.shrink(trial, trial.play().orElseThrow(), Progress.NONE);
    assertThat(shrunken.trial().faults()).containsExactly(trial.faults().get(3));
    assertThat(replay(shrunken.trial().spec().file()).ending().failures())
        .extracting(Verdict::actual)
        .containsExactly(shrunken.breach().actual());

    assertThat(shrunken.breach().kind()).isEqualTo("no_credit_loop");
  }

  @Test
  void keysInStepsAreNotShown() {
    Tree step =
        YamlParser.parse(
            "set_m_key: {port: h1, m_key: 0x5ec2e7, previous_m_keys: [0x5ec2e8]}", "test");
    assertThat(FuzzCampaign.words(step))
        .isEqualTo("{set_m_key: {port: h1, m_key: (hidden), previous_m_keys: (hidden)}}");
  }

  private static FuzzTrial trial(FuzzTarget target, String steps) {
    List<Tree> items = ((Tree.Sequence) YamlParser.parse(steps, "test")).items();
    return new FuzzTrial(
        target,
        items.stream().map(Tree.Mapping.class::cast).toList(),
        Duration.ofSeconds(10),
        Duration.ofMinutes(1));
  }

  private static Rig replay(FabricFile file) throws IOException {
    StringBuilder text = new StringBuilder();
    YamlWriter.write(file, text);
    return Rig.play(text.toString());
  }

  private static FuzzTarget target(String fabric) {
    return FuzzTarget.of(Rig.spec(fabric));
  }

  /** Whether a step came between the start and the end of one manager's sweep. */
  private static boolean hasStepInMidSweep(List<String> timeline) {
    return Pattern.compile(
            "(?m)^\\d+ (\\S+) sweep started.*\n(?:\\d+ \\1 (?!subnet up|standing by|waiting|sweep).*\n)*\\d+ scenario (?!as expected)")
        .matcher(String.join("\n", timeline))
        .find();
  }
}
