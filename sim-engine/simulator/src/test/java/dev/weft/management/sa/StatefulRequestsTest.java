package dev.weft.management.sa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.InformInfo;
import dev.weft.management.mad.sa.InformInfoRecord;
import dev.weft.management.mad.sa.MftRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.ServiceRecord;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Notice;
import dev.weft.simulator.SmallFabrics;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Sequences of requests that are plausible enough to change the SA's state, with random flaws. */
class StatefulRequestsTest {
  private static final List<String> HOSTS = List.of("h1", "h2", "h3", "s2");

  @Property(seed = "1", tries = 25)
  void everyRequestIsAnsweredAndTheSwitchesEndUpAsTheSaSays(@ForAll long seed) {
    Random random = new Random(seed);
    try (AdministeredLab sa = AdministeredLab.serving(SmallFabrics.TRIANGLE)) {
      for (int round = 0; round < 12; round++) {
        String host = HOSTS.get(random.nextInt(HOSTS.size()));
        List<Mad> requests =
            Stream.generate(() -> spoil(request(sa, host, random), random)).limit(20).toList();
        assertThat(Question.exchange(sa.lab().on(host), requests)).hasSameSizeAs(requests);
      }
      for (Struct record : sa.on("h1").ask(MftRecord.TYPE).records()) {
        SubnetNode node =
            sa.subnet().switches().stream()
                .filter(sw -> sw.port(0).lid() == MftRecord.LID.get(record))
                .findFirst()
                .orElseThrow();
        Struct held =
            sa.lab()
                .get(
                    node.route(),
                    Attribute.MULTICAST_FORWARDING_TABLE,
                    MftRecord.BLOCK.get(record));
        assertThat(held.toByteArray()).isEqualTo(MftRecord.TABLE.in(record).toByteArray());
      }
    }
  }

  private static Question request(AdministeredLab sa, String host, Random random) {
    Gid mgid =
        List.of(Joins.BROADCAST, Gid.ZERO, Joins.group(1), Joins.group(2)).get(random.nextInt(4));
    Question question =
        switch (random.nextInt(8)) {
          case 0 ->
              sa.ask(ServiceRecord.TYPE)
                  .with(ServiceRecord.ID, random.nextInt(3))
                  .with(ServiceRecord.GID, sa.gid(host))
                  .with(ServiceRecord.LEASE, random.nextInt(9));
          case 1 ->
              sa.ask(InformInfo.TYPE)
                  .with(InformInfo.SUBSCRIBE, random.nextInt(2))
                  .with(InformInfo.IS_GENERIC, 1)
                  .with(InformInfo.FIRST_LID, 1)
                  .with(InformInfo.NOTICE_TYPE, 3)
                  .with(InformInfo.TRAP_NUMBER, 66)
                  .with(InformInfo.PRODUCER, Notice.CLASS_MANAGER);
          case 2 -> sa.ask(random.nextBoolean() ? InformInfoRecord.TYPE : MftRecord.TYPE);
          case 3 -> sa.ask(PathRecord.TYPE).with(PathRecord.DGID, mgid);
          default -> new Joins(sa).create(host, mgid, 1 << random.nextInt(4));
        };
    int method =
        List.of(Mad.SET, Mad.SET, Mad.SET, Sa.DELETE, Mad.GET, Sa.GET_TABLE).get(random.nextInt(6));
    return question.method(method).header(Sa.SM_KEY, random.nextInt(2));
  }

  private static Mad spoil(Question question, Random random) {
    Mad mad = question.mad();
    if (random.nextInt(3) == 0) {
      mad.set(
          Sa.COMPONENT_MASK,
          mad.getLong(Sa.COMPONENT_MASK) ^ (random.nextLong() & random.nextLong()));
    }
    random
        .ints(random.nextInt(3) == 0 ? random.nextInt(40) : 0, 0, 64)
        .forEach(at -> mad.bytes()[Sa.HEADER_BYTES + at] = (byte) random.nextInt());
    return mad;
  }
}
