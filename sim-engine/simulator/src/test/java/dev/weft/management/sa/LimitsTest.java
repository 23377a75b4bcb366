package dev.weft.management.sa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Rmpp;
import dev.weft.management.mad.sa.ArbitrationRecord;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.GuidInfoRecord;
import dev.weft.management.mad.sa.LinearTableRecord;
import dev.weft.management.mad.sa.LinkRecord;
import dev.weft.management.mad.sa.MultiPathRecord;
import dev.weft.management.mad.sa.NodeRecord;
import dev.weft.management.mad.sa.PartitionTableRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.PortInfoRecord;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.sa.SlToVlRecord;
import dev.weft.management.mad.sa.SmInfoRecord;
import dev.weft.management.mad.sa.SwitchInfoRecord;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.Lab;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** No caller can crash the SA, exhaust it, or keep it from others. */
class LimitsTest {
  private static final List<RecordType> TYPES =
      List.of(
          NodeRecord.TYPE,
          PortInfoRecord.TYPE,
          SwitchInfoRecord.TYPE,
          LinkRecord.TYPE,
          LinearTableRecord.TYPE,
          PartitionTableRecord.TYPE,
          SlToVlRecord.TYPE,
          ArbitrationRecord.TYPE,
          GuidInfoRecord.TYPE,
          SmInfoRecord.TYPE,
          PathRecord.TYPE,
          MultiPathRecord.TYPE);

  /** 800 LIDs, and 40,401 SL-to-VL tables in the switch. */
  private static final String LARGE =
"""
switches:
  s: {ports: 200}
hosts:
  h[1-100]: {}
links:
  - h[1-100] -- s:[1-100]
sm:
  - {host: h1, lmc: 3}
""";

  @Test
  void whatIsTooLargeIsRefusedBeforeAnyWorkIsDone() {
    try (AdministeredLab sa = AdministeredLab.serving(LARGE)) {
      List<Mad> responses =
          Question.exchange(
              sa.lab(),
              List.of(
                  sa.ask(PathRecord.TYPE).mad(),
                  sa.ask(SlToVlRecord.TYPE).mad(),
                  sa.ask(SwitchInfoRecord.TYPE).method(Mad.GET).mad()));
      assertThat(responses)
          .map(mad -> mad.get(Mad.STATUS))
          .containsExactly(SaStatus.NO_RESOURCES, SaStatus.NO_RESOURCES, MadStatus.OK);
      assertThat(sa.ask(PathRecord.TYPE).with(PathRecord.PATH_COUNT, 1).records())
          .hasSize(101 * 101);
    }
  }

  @Test
  void aSmallQueryOvertakesALargeOne() {
    try (AdministeredLab sa = AdministeredLab.serving(LARGE)) {
      Mad large = sa.ask(ArbitrationRecord.TYPE).method(Mad.GET).mad();
      Mad small =
          sa.ask(GuidInfoRecord.TYPE).method(Mad.GET).with(GuidInfoRecord.LID, sa.lid("h9")).mad();
      assertThat(Question.exchange(sa.lab(), List.of(large, small)))
          .map(mad -> mad.get(Mad.TRANSACTION_ID))
          .containsExactly(1, 0);
    }
  }

  @Test
  void readsThatWaitAreBoundedAndTheRoomComesBack() {
    try (AdministeredLab sa = AdministeredLab.serving(LARGE.replace("200", "178"))) {
      Question all = sa.ask(SlToVlRecord.TYPE).method(Mad.GET);
      assertThat(Question.exchange(sa.lab(), Collections.nCopies(5, all.mad())))
          .map(mad -> mad.get(Mad.STATUS))
          .filteredOn(status -> status == SaStatus.NO_RESOURCES)
          .hasSize(1);
      sa.lab().pause(Duration.ofSeconds(10));
      assertThat(all.status()).isEqualTo(SaStatus.TOO_MANY_RECORDS);
    }
  }

  @Test
  void aTableIsNeverSentWithASilentNodeMissing() {
    try (AdministeredLab sa =
        AdministeredLab.frozen(TablesTest.FABRIC, SubnetView.Membership.DEFAULT_ONLY)) {
      sa.lab()
          .setPort(
              Lab.route(1), 4, info -> info.set(PortInfo.PHYSICAL_STATE, PhysicalState.DISABLED));
      assertThat(sa.ask(SlToVlRecord.TYPE).status()).isEqualTo(SaStatus.NO_RESOURCES);
      assertThat(sa.ask(SlToVlRecord.TYPE).with(SlToVlRecord.LID, sa.lid("s1")).records())
          .hasSize(25);
    }
  }

  @Property(seed = "1", tries = 20)
  void everyRequestIsAnswered(@ForAll long seed) {
    Random random = new Random(seed);
    try (AdministeredLab sa = AdministeredLab.serving(TablesTest.FABRIC).on("h2")) {
      List<Mad> requests = Stream.generate(() -> randomRequest(sa, random)).limit(200).toList();
      assertThat(Question.exchange(sa.lab(), requests))
          .map(mad -> mad.get(Mad.TRANSACTION_ID))
          .containsExactlyInAnyOrderElementsOf(
              IntStream.range(0, requests.size()).boxed().toList());
    }
  }

  /** Mostly plausible, as noise alone would match nothing and so reach little. */
  private static Mad randomRequest(AdministeredLab sa, Random random) {
    RecordType type = TYPES.get(random.nextInt(TYPES.size()));
    Supplier<Gid> gid = () -> sa.gid(List.of("h1", "h2", "io", "s2").get(random.nextInt(4)));
    Question question =
        type.equals(MultiPathRecord.TYPE)
            ? sa.askMultiPath(
                Stream.generate(gid).limit(random.nextInt(20)).toList(),
                Stream.generate(gid).limit(random.nextInt(3)).toList())
            : sa.ask(type).method(random.nextBoolean() ? Mad.GET : Sa.GET_TABLE);
    for (int named = random.nextInt(5); named > 0; named--) {
      Component component = type.components().get(random.nextInt(type.components().size()));
      if (component.bits() > Long.SIZE) {
        question.with(component, gid.get());
      } else {
        question.with(
            component,
            (random.nextBoolean() ? random.nextInt(12) : random.nextLong())
                & (-1L >>> -component.bits()));
      }
    }
    if (random.nextInt(4) == 0) {
      byte[] noise = new byte[Mad.BYTES];
      random.nextBytes(noise);
      Sa.data(question.mad()).slice(0, Rmpp.SEGMENT_DATA_BYTES).copyFrom(noise, 0);
      question
          .header(Sa.COMPONENT_MASK, random.nextLong())
          .header(Mad.ATTRIBUTE, random.nextBoolean() ? type.attribute() : random.nextInt(256))
          .method(
              List.of(Mad.GET, Mad.SET, Sa.GET_TABLE, Sa.GET_TRACE_TABLE, Sa.GET_MULTI, Sa.DELETE)
                  .get(random.nextInt(6)));
    }
    return question
        .header(Sa.SM_KEY, random.nextInt(2))
        .header(Mad.MODIFIER, random.nextLong() >>> Integer.SIZE)
        .mad();
  }
}
