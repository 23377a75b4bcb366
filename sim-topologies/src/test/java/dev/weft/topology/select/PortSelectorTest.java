package dev.weft.topology.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.PlainFiles;
import dev.weft.topology.input.InputException;
import dev.weft.topology.yaml.YamlParser;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortSelectorTest {
  private static final String FABRIC =
      """
      switches: {"s[1-2]": {ports: 8}}
      hosts: {a: {hcas: 2}, b: {hcas: 2}, c: {}}
      links: ["a/mlx5_[0-1] -- s1", "b/mlx5_[0-1] -- s2", "c -- s1", "s1:8 -- s2:8"]
      """;
  private static final PortSelector NAMES =
      new PortSelector(PlainFiles.parse(FABRIC, "test", Set.of()).topology());

  private static String ports(String yaml) {
    return NAMES.ports(PortSelector.TYPE.read(YamlParser.parse(yaml, "test"))).stream()
        .map(port -> NAMES.of(port).replaceAll("/mlx5_(.):1", "$1"))
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a/mlx5_0,b/mlx5_1 | a0 b1
      a/mlx5_1:1, b/mlx5_[0,1]:1 c | a1 b0 b1 c0
      a/mlx5_1,b | a1 b0 b1
      a/mlx5_1,s1:2 | a1 s1:2
      s1:1,s2:[2,3],c | s1:1 s2:2 s2:3 c0
      a,b/mlx5_1 | a1 b1
      a/mlx5_1,mlx5_0 | a1 a0
      s1,s2:1,3 | s1:1 s1:3 s2:1 s2:3
      [c, a] | c0 a0 a1
      [a, b/mlx5_1] | a0 a1 b1
      [c, "s[1-2]:4", c] | c0 s1:4 s2:4
      """)
  void eachNameOfAListKeepsItsOwnAdapterAndPort(String yaml, String ports) {
    assertThat(ports(yaml)).isEqualTo(ports);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      [] | a name is missing
      a/mlx5_0,d/mlx5_0 | no switch or host 'd/mlx5_0'
      a/mlx5_0,mlx5_7 | no switch or host 'a/mlx5_7'
      s1:1,s2:9 | no port '9' on s2
      """)
  void aBadListNamesItsFault(String yaml, String cause) {
    assertThatThrownBy(() -> ports(yaml))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }
}
