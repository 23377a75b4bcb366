package dev.weft.session.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class VariationTest {
  @Provide
  Arbitrary<List<String>> values() {
    return Arbitraries.of("gpu", "[1,3-5]", "2:1", "/mlx5_[0,1]", "a b", "=")
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(parts -> String.join("", parts))
        .list()
        .uniqueElements()
        .ofMinSize(1)
        .ofMaxSize(5);
  }

  @Property(seed = "1")
  void onlyCommasOutsideBracketsSeparateValues(@ForAll("values") List<String> values) {
    assertThat(Variation.parse("cable_rate:leaf[1,2]:3=" + String.join(", ", values)))
        .isEqualTo(new Variation("cable_rate:leaf[1,2]:3", values));
  }

  @Example
  void runsGoSideBySideAsFarAsThreadsAndHeapAllow() {
    assertThat(DesignStudy.sideBySide(100, 8, 1000, 10)).isEqualTo(8);
    assertThat(DesignStudy.sideBySide(3, 8, 1000, 10)).isEqualTo(3);
    assertThat(DesignStudy.sideBySide(100, 8, 1000, 400)).isEqualTo(2);
    assertThat(DesignStudy.sideBySide(100, 8, 1000, 4000)).isOne();
  }
}
