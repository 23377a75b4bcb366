package dev.weft.session.question;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.api.result.CheckResult;
import dev.weft.topology.input.Location;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BaselineTest {
  private static final long FIRST_GUID = 0xb83f_d203_0000_0000L;

  private static CheckResult check(String name, int firstNode, int nodes) {
    List<Long> guids =
        LongStream.range(firstNode, firstNode + nodes)
            .map(node -> FIRST_GUID + node)
            .boxed()
            .toList();
    return new CheckResult(
        name, 0, 0, Map.of(), List.of(), List.of(), null, null, Baseline.sample(guids), null, null);
  }

  private static Baseline baseline(CheckResult earlier) {
    List<Long> guids =
        earlier.sampleGuids().stream()
            .map(guid -> Long.parseUnsignedLong(guid.substring(2), 16))
            .toList();
    return new Baseline(Location.of("known.json"), earlier.name(), guids, earlier.findings());
  }

  @Property(seed = "1")
  void aFabricIsKnownAfterItHasGrownOrShrunk(
      @ForAll @IntRange(min = 20, max = 2000) int nodes,
      @ForAll @IntRange(min = 50, max = 200) int percent) {
    CheckResult later = check("tuesday", 0, nodes * percent / 100);
    assertThat(baseline(check("monday", 0, nodes)).subtractFrom(later).baseline())
        .isEqualTo(new CheckResult.Compared(0, 0));
  }

  @Property(seed = "1")
  void anotherFabricIsRefusedEvenOnTheSamePort(
      @ForAll @IntRange(min = 1, max = 2000) int nodes,
      @ForAll @IntRange(min = 2, max = 2000) int others) {
    Baseline known = baseline(check("mlx5_0:1", 0, nodes + 1));
    assertThatThrownBy(() -> known.subtractFrom(check("mlx5_0:1", nodes + 1, others)))
        .hasMessageContaining("of another fabric");
  }
}
