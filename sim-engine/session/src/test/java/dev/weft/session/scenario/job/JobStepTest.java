package dev.weft.session.scenario.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.api.Fabric;
import dev.weft.api.RunningFabric;
import dev.weft.api.result.JobResult;
import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.script.Rig;
import dev.weft.session.scenario.script.ScenarioOutcome;
import dev.weft.simulator.workload.job.JobFigures;
import dev.weft.topology.input.InputException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys of the job step and of its expectation. */
class JobStepTest {
  private static final String FABRIC =
      """
      switches: {"leaf[1-2]": {ports: 12}, "spine[1-2]": {ports: 4}}
      hosts: {"h[1-4]": {hcas: 2}}
      links:
        - h[1-2]/mlx5_[0-1] -- leaf1:[1-4]
        - h[3-4]/mlx5_[0-1] -- leaf2:[1-4]
        - leaf[1-2]:11 -- spine1:[1-2]
        - leaf[1-2]:12 -- spine2:[1-2]
      """;

  private static String scenario(String steps) {
    return FABRIC + "scenario: [" + steps + "]\n";
  }

  private static JobFigures job(String keys) {
    JobFigures job = Rig.play(scenario("{job: " + keys + "}")).ending().jobs().get(0);
    assertThat(job.isCompleted()).as("%s", job.failure()).isTrue();
    return job;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      ranks: 3 | 3 | 2 | 1 | 2
      hosts: 'h[1,3]' | 4 | 2 | 2 | 2
      hosts: 'h[1-3]/mlx5_1' | 3 | 3 | 0 | 3
      ranks_per_host: 1 | 4 | 4 | 0 | 4
      ranks_per_host: 4, ranks: 8 | 8 | 2 | 6 | 2
      placement: [h4, h2] | 4 | 2 | 2 | 2
      placement: random, iterations: 3 | 8 | 4 | 12 | 12
      group_size: 2 | 8 | 4 | 8 | 0
      stride: 2 | 8 | 4 | 0 | 8
      """)
  void theKeysDecideWhereDataGoes(String keys, int ranks, int hosts, int within, int between) {
    JobFigures job = job("{collective: send-receive, size: 1kB, " + keys + "}");

    assertThat(List.of(job.ranks(), job.hosts())).containsExactly(ranks, hosts);
    assertThat(List.of(job.hostBytes(), job.networkBytes()))
        .containsExactly(1000L * within, 1000L * between);
  }

  @Test
  void aRangeOfSizesDoublesAndEndsAtItsLast() {
    JobFigures job =
        job("{name: sweep, collective: allreduce, algorithm: tree, size: [1KiB..5KiB, 7]}");

    assertThat(job.name()).isEqualTo("sweep");
    assertThat(job.results())
        .extracting(JobFigures.Result::bytes)
        .containsExactly(1024L, 2048L, 4096L, 5120L, 7L);
    assertThat(job.results()).extracting(JobFigures.Result::algorithm).containsOnly("tree");
  }

  @Test
  void commasSeparateSizesAsAFlagGivesThem() {
    assertThat(job("{collective: allreduce, size: '1kB, 3kB..6kB,5'}").results())
        .extracting(JobFigures.Result::bytes)
        .containsExactly(1000L, 3000L, 6000L, 5L);
  }

  @Test
  void aBroadcastIsNoQuickerForALateRank() {
    String keys =
        "{iterations: 2, phases: [{compute: 1ms, ranks: %s}, {collective: broadcast, size: 2MB, group_size: 4}]}";
    JobFigures onTime = job(keys.formatted("0-7"));
    JobFigures late = job(keys.formatted("7"));

    assertThat(late.results()).isEqualTo(onTime.results());
    assertThat(late.timeNs()).isEqualTo(onTime.timeNs());
  }

  @Test
  void anAdapterWithSmallerTransfersIsNotSlow() {
    assertThat(job("{collective: broadcast, size: 3, hosts: 'h[1-2]'}").slowRank()).isEmpty();
    assertThat(job("{collective: allreduce, size: 3}").slowRank()).isEmpty();
  }

  @Test
  void aRankThatIsAheadWhenItsJobFailsIsNotSlow() {
    String steps = "{job: {phases: [{compute: 1ms}]}}, {at: 10us, power_off: h2}";
    JobFigures job = Rig.play(scenario(steps)).ending().jobs().get(0);

    assertThat(job.failure()).isPresent();
    assertThat(job.slowRank()).isEmpty();
  }

  @Test
  void aJobStopsBeforeTheClockRunsOver() {
    String step =
        "{job: {ranks: 2, phases: [{compute: 0s}%s]}}"
            .formatted(", {collective: send-receive, size: 1TB, overlap: true}".repeat(200));

    assertThat(
            Rig.play("model: {gpu_link_bandwidth: 100Mb/s}\n" + scenario(step))
                .ending()
                .jobs()
                .get(0)
                .failure())
        .contains("it would run past the limit of 90 days");
  }

  @Test
  void phasesFollowEachOtherUnlessTheyOverlap() {
    assertThat(job("{phases: [{compute: 2ms}, {compute: 3ms}], iterations: 2}").timeNs())
        .isEqualTo(10_000_000);
    assertThat(job("{phases: [{compute: 2ms}, {compute: 3ms, overlap: true}]}").timeNs())
        .isEqualTo(3_000_000);
  }

  @Test
  void aListedPlacementOrdersTheRanksAndAStragglerIsNamed() {
    JobFigures job =
        job(
            "{placement: 'h3,h1', phases: [{compute: 1ms}, {compute: 1ms, ranks: 1}, {collective: allreduce, size: 1kB}]}");

    assertThat(job.slowRank())
        .contains(new JobFigures.SlowRank(1, "h3/mlx5_1", true, 2_000_000, 1_000_000));
  }

  @Test
  void aJobKeepsToItsPartition() {
    String partitions =
        "partitions: [{name: all, pkey: 0x7fff, full: ALL}, {name: few, pkey: 0x10, full: 'h[1-2]'}]\n";
    String step = "{job: {collective: allreduce, size: 1kB, pkey: 0x10, sl: 1, hosts: '%s'}}";

    assertThat(
            Rig.play(
                    partitions
                        + scenario(step.formatted("h[1-2]") + "," + step.formatted("h[2-3]")))
                .ending()
                .jobs())
        .extracting(JobFigures::isCompleted)
        .containsExactly(true, false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {job: allreduc} | did you mean 'allreduce'?
      {job: {size: 1MB}} | needs one of 'collective', 'phases' and 'goal'
      {job: {collective: allreduce, goal: f}} | needs one of
      {job: {goal: f, size: 1}} | 'size' does not go with a GOAL file
      {job: {goal: f, ranks: 2}} | whose num_ranks gives them
      {job: {goal: none.goal}} | there is no file
      {at: boot, job: allreduce} | there can be no job at boot
      {job: allreduce, for: 1s} | takes no 'for'
      {job: {collective: allreduce, ranks: 9}} | needs 9 ranks, but there is room for 8 on 4 hosts
      {job: {collective: allreduce, ranks: 1}} | at least two ranks
      {job: {collective: allreduce, hosts: leaf1}} | leaf1 is not a host
      {job: {collective: allreduce, placement: pakced}} | is not packed, random or a list of hosts
      {job: {collective: allreduce, placement: 'h1,h9'}} | h9
      {job: {collective: allreduce, placement: 'h1,h3', hosts: 'h[1-2]'}} | h3 is not among the job's 'hosts'
      {job: {collective: allreduce, group_size: 3}} | 8 ranks cannot be cut into groups of 3
      {job: {collective: allreduce, stride: 3}} | with a stride of 3
      {job: {collective: allgather, algorithm: tree}} | allgather has no tree algorithm, only ring
      {job: {collective: allreduce, size: 2MB..1MB}} | from the smaller size to the larger
      {job: {collective: allreduce, size: []}} | lists no size
      {job: {collective: allreduce, iterations: 0}} | from 1 to
      {job: {collective: allreduce, size: '1,024KB'}} | is not a size
      {job: {collective: allreduce, size: '1KB,'}} | a size
      {job: {phases: [{compute: 1s, overlap: true}]}} | none before it to overlap
      {job: {phases: []}} | from 1 to 1,000 phases
      {job: {phases: [{compute: 1s}], size: 1}} | give it in a phase
      {job: {phases: [{size: 1}]}} | either 'compute' or 'collective'
      {job: {phases: [{compute: 1s, size: 1}]}} | 'size' does not go with 'compute'
      {job: {phases: [{compute: 1s, ranks: 7-8}]}} | there is no rank 8
      {job: {phases: [{collective: allreduce, ranks: 1}]}} | 'ranks' does not go with a collective
      {job: {phases: [{collective: allreduce, size: 1..4}]}} | a phase has one size
      {job: {phases: [{compute: 1h}], iterations: 1000}} | limit of 30 days
      {job: allreduce}, {traffic: {name: job allreduce, pattern: shift}} | the name of a job's own traffic
      {traffic: {name: job allreduce, pattern: shift}}, {job: allreduce} | but a traffic step has it
      {expect: {job: allreduce, completed: true}} | no job named 'allreduce' has started
      {job: allreduce}, {expect: {job: allreduce}} | nothing is expected
      {job: allreduce}, {expect: {job: allreduce, size: 1MB, completed: true}} | 'size' needs algbw
      """)
  void badInputIsRefusedBeforeAnythingRuns(String steps, String cause) {
    assertThatThrownBy(() -> Rig.steps(Rig.spec(scenario(steps))))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void expectationsHoldOfAJobThatHasEnded() {
    Rig.passing(
        scenario(
            """
        {job: {name: j, collective: allreduce, size: [1kB, 8MB]}},
        {expect: {job: j, completed: false}},
        {within: 1s, expect: {job: j, completed: true}},
        {after: j, expect: {job: j, time: "< 1ms", iteration_time: "> 100us", busbw: "> 20GB/s", algbw: "< 50GB/s"}},
        {expect: {job: j, size: 1kB, busbw: "< 1GB/s", collective_time: "< 100us"}}"""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      at: 0s | time: '< 1s' | it is still running
      at: 0s | busbw: '< 1GB/s' | it is still running
      at: 0s | completed: false, slow_rank: 0 | it is still running
      at: 0s, within: 1s | completed: false | it has completed
      after: j | completed: false | it has completed
      after: j | slow_rank: 0 | no rank stands out
      after: j | busbw: '> 900GB/s' | GB/s
      after: j | size: 2kB, algbw: '< 900GB/s' | it ran no collective of 2,000 bytes
      after: j | time: '< 1us' | time is
      """)
  void noExpectationPassesOnNothing(String when, String demand, String actual) {
    Rig rig =
        Rig.play(
            scenario(
                "{job: {name: j, collective: allreduce, size: 1kB}}, {%s, expect: {job: j, %s}}"
                    .formatted(when, demand)));

    assertThat(rig.ending().failures())
        .singleElement()
        .extracting(Verdict::actual)
        .asString()
        .contains(actual);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      false | {heal: all} | 1 | 0
      true | {heal: all} | 0 | 0
      false | {after: j, expect: {job: j, completed: false}} | 0 | 0
      true | {after: j, expect: {job: j, time: '< 1h'}} | 0 | 1
      """)
  void aFailedJobFailsTheRunUnlessThatIsMeant(boolean mayFail, String last, int failed, int unmet) {
    ScenarioOutcome ending =
        Rig.play(
                scenario(
                    "{job: {name: j, phases: [{compute: 1ms}]}, may_fail: %s}, {at: 10us, power_off: h4}, %s"
                        .formatted(mayFail, last)))
            .ending();

    assertThat(ending.jobs().get(0).failure()).contains("rank 6 is on h4/mlx5_0, which lost power");
    assertThat(ending.failedSteps()).hasSize(failed);
    assertThat(ending.failures()).hasSize(unmet);
  }

  @Test
  void aJobOutlastsAPulledCableUnlessItsTimeoutIsShort() {
    String steps =
        "{job: {collective: all-to-all, size: 8MB%s}}, {at: 50us, link_down: 'leaf1:12'}";
    JobFigures patient = Rig.play(scenario(steps.formatted(""))).ending().jobs().get(0);
    JobFigures hasty =
        Rig.play(scenario(steps.formatted(", ack_timeout: 5"))).ending().jobs().get(0);

    assertThat(patient.isCompleted()).isTrue();
    assertThat(patient.timeNs()).isGreaterThan(10_000_000);
    assertThat(patient.networkBytes() + patient.hostBytes()).isEqualTo(7 * 8_000_000);
    assertThat(hasty.failure()).isPresent();
  }

  @Test
  void aProgramGetsTheFiguresSoFar() {
    try (RunningFabric fabric = Fabric.parse(FABRIC).start()) {
      assertThat(fabric.jobs()).isEmpty();
      fabric.inject("job: {collective: broadcast, size: 4MB}");
      fabric.advance(Duration.ofNanos(20_000));
      assertThat(fabric.jobs()).extracting(JobResult::completed).containsExactly(false);
      fabric.settle();
      assertThat(fabric.jobs().get(0).completed()).isTrue();
      assertThat(fabric.jobs().get(0).results())
          .extracting(JobResult.Row::bytes)
          .containsExactly(4_000_000L);
    }
  }
}
