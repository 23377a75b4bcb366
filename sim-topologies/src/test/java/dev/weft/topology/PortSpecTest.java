package dev.weft.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.topology.input.Location;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PortSpecTest {
  @Test
  void aPortIsMatchedByItsHostItsAdapterOrItsNumberInRisingPrecision() {
    List<PortSpec> names = Stream.of("a", "a/x0", "a:2", "a/x0:2").map(PortSpec::parse).toList();
    assertThat(names).allMatch(name -> name.matches("a/x0", 2));
    assertThat(names).map(PortSpec::precision).containsExactly(0, 1, 2, 3);
    assertThat(List.of("x0", "a/x1", "a:1", "a:", "ab"))
        .noneMatch(text -> PortSpec.parse(text).matches("a/x0", 2));
  }

  @Test
  void aSwitchHidesAHostOfItsNameOnlyWhereOneNodeIsWanted() {
    NodeIndex<String> index = new NodeIndex<>();
    List.of("a", "a/x0", "b/x0", "b/x1").forEach(name -> index.add(name, name));
    assertThat(index.all("a")).containsExactly("a", "a/x0");
    assertThat(index.find("a", Location.of("f"))).containsExactly("a");
    assertThat(index.find("b", Location.of("f"))).containsExactly("b/x0", "b/x1");
    assertThatThrownBy(() -> index.find("b/x11", Location.of("f")))
        .hasMessage("f: there is no switch or host 'b/x11'; did you mean 'b/x1'?");
  }
}
