package dev.weft.topology.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.topology.Topology;
import dev.weft.topology.diff.Change;
import dev.weft.topology.diff.Diff;
import dev.weft.topology.diff.Difference;
import dev.weft.topology.input.Location;
import dev.weft.topology.plan.CablingPlan;
import dev.weft.topology.plan.PlanReader;
import dev.weft.topology.plan.PlanWriter;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PlanPropertiesTest {
  @Property(seed = "17")
  void aWrittenPlanDiffersOnlyByTheRowThatIsCut(@ForAll long seed) throws IOException {
    Topology fabric = new OddFabric(new Random(seed)).build();
    Assume.that(PlanWriter.cables(fabric).size() > 1);
    StringBuilder text = new StringBuilder();
    PlanWriter.write(fabric, text);
    List<CablingPlan.Row> rows =
        PlanReader.of(text.toString(), Location.of("plan"))
            .orElseThrow()
            .rows(PlanPropertiesTest::fail);

    assertThat(text.toString()).doesNotContainPattern("(?m)(^|,)\"?[=+@-]");
    assertThat(Diff.fromPlan(new CablingPlan(rows), fabric, PlanPropertiesTest::fail).cables())
        .isEmpty();
    assertThat(
            Diff.fromPlan(
                    new CablingPlan(rows.subList(1, rows.size())), fabric, PlanPropertiesTest::fail)
                .cables())
        .extracting(Difference::change)
        .containsExactly(Change.ADDED);
  }

  private static void fail(String warning) {
    throw new AssertionError(warning);
  }
}
