package dev.weft.topology.hostlist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.topology.input.Location;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class FoldingTest {
  @Test
  void neighboursBecomeRanges() {
    assertThat(
            HostlistFolding.of(
                List.of("n10", "n8", "n9", "n12", "login", "io1", "r1n02", "r1n01", "n8")))
        .isEqualTo("io1,login,n[8-10,12],r1n[01-02]");
  }

  @Property(tries = 300, seed = "1")
  void aFoldedListExpandsToItsNames(
      @ForAll @Size(min = 1, max = 60)
          Set<@Chars({'n', '0', '1', '9'}) @StringLength(min = 1, max = 4) String> names) {
    assertThat(Hostlist.expand(HostlistFolding.of(names), Location.of("test")))
        .containsExactlyInAnyOrderElementsOf(names);
  }
}
