package dev.weft.management.qos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyConfReaderTest {
  private static final String DEFAULT = "~qos-ulps~default : 0~end-qos-ulps";
  private final List<String> warnings = new ArrayList<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      qos-level                                                                | 1: expected one of port-groups
      qos-ulps~ipoib : 16~end-qos-ulps                                         | 2: expected a rule with an SL
      qos-ulps~srp : 1~end-qos-ulps                                            | 2: qos-ulps has no rule for 'srp'
      qos-ulps~sdp, port-num 65536 : 1~end-qos-ulps                            | 2: a port-num is at most
      qos-ulps~any, pkey 1 2 : 1~end-qos-ulps                                  | 2: expected a number or a range
      qos-setup                                                                | 1: end-qos-setup is missing
      qos-levels~qos-level~mtu_limit: 4                                        | did you mean 'mtu-limit'
      qos-levels~qos-level~sl: 1~sl: 2                                         | 4: sl takes one value
      qos-levels~qos-level~name: a~end-qos-level~end-qos-levels                | 2: a QoS level needs 'sl'
      qos-levels~qos-level~mtu-limit: 2048~end-qos-level~end-qos-levels        | 3: expected a whole number from 1 to 5
      port-groups~port-group~port-name: h1~end-port-group~end-port-groups      | 3: 'h1' is not a node's description and a port
      qos-match-rules~qos-match-rule~source: x~end-qos-match-rule~end-qos-match-rules | 3: no port group is named 'x'
      """)
  void aFaultIsNamedWithItsLine(String text, String cause) {
    assertThatThrownBy(() -> read(text + DEFAULT))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      qos-setup~vlarb-tables~vlarb-scope~group: a~end-vlarb-scope~end-vlarb-tables~end-qos-setup | has no effect
      qos-levels~qos-level~name: a~sl: 1~path-bits: 2~end-qos-level~end-qos-levels     | path-bits has no effect
      port-groups~port-group~name: a~port-name: h1 x/P1~end-port-group~end-port-groups | double quotes
      port-groups~port-group~name: a~partition: red~end-port-group~end-port-groups     | no partition is named 'red'
      """)
  void whatHasNoEffectIsWarnedOf(String text, String cause) {
    assertThat(read(text + DEFAULT)).isPresent();
    assertThat(warnings).singleElement().asString().contains(cause);
  }

  @Test
  void withoutADefaultLevelThereIsNoPolicy() {
    assertThat(read("# only a comment")).isEmpty();
    assertThat(warnings).isEmpty();
    assertThat(read("qos-ulps~ipoib : 1~end-qos-ulps")).isEmpty();
    assertThat(warnings).singleElement().asString().contains("no default level");
  }

  @Property(seed = "1", tries = 200)
  void aRangeHoldsWhatLiesBetweenItsEndsAsUnsignedNumbers(
      @ForAll long one, @ForAll long other, @ForAll long asked) {
    Ranges ids =
        read("qos-ulps~any, service-id 0x%x - %s : 1~end-qos-ulps"
                    .formatted(one, Long.toUnsignedString(other))
                + DEFAULT)
            .orElseThrow()
            .rules()
            .get(0)
            .serviceIds();

    assertThat(ids.contains(one) && ids.contains(other)).isTrue();
    assertThat(ids.contains(asked))
        .isEqualTo(
            Integer.signum(Long.compareUnsigned(asked, one))
                    * Integer.signum(Long.compareUnsigned(asked, other))
                <= 0);
  }

  private Optional<QosPolicy> read(String lines) {
    return PolicyConfReader.read(lines.replace('~', '\n'), Location.of("q"), warnings::add)
        .map(
            tree ->
                PolicySection.read(PolicySection.KEY.type().read(tree), Map.of(), warnings::add));
  }
}
