package dev.weft.management.sa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.PartitionTableRecord;
import dev.weft.management.mad.sa.PortInfoRecord;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.BadMKey;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only an SM_Key that is a secret opens the M_Key. */
class KeySecrecyTest {
  private static final long SECRET = 0x77;
  private static final int M_KEY = 0xabc;
  private static final String FABRIC =
      """
      switches: {s: {ports: 2}}
      hosts: {h1: {}, h2: {}}
      links: ["h[1-2] -- s:[1-2]"]
      sm: {host: h1, m_key: 0xabc, m_key_protection: 2, sm_key: 0x%x}
      """;

  @ParameterizedTest
  @ValueSource(longs = {1, 1L << 56, SECRET})
  void inARecordOrByMatching(long smKey) {
    Component mKey = PortInfoRecord.TYPE.embedded(PortInfo.M_KEY);
    try (AdministeredLab sa = AdministeredLab.serving(FABRIC.formatted(smKey)).on("h2")) {
      assertThat(ask(sa, PortInfoRecord.TYPE, smKey).column(mKey).contains(M_KEY))
          .isEqualTo(smKey == SECRET);
      assertThat(ask(sa, PortInfoRecord.TYPE, smKey).with(mKey, M_KEY).records())
          .hasSize(smKey == SECRET ? 3 : 0);
      assertThat(ask(sa, PartitionTableRecord.TYPE, smKey).records()).isNotEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1L << 56, SECRET})
  void inAReportOfTrap256(long smKey) {
    List<Long> reported = new ArrayList<>();
    try (AdministeredLab sa = AdministeredLab.serving(FABRIC.formatted(smKey)).on("h2")) {
      sa.lab()
          .run(
              (port, clock, observer, done) -> {
                port.listen(
                    MadClass.SUBNET_ADMINISTRATION,
                    report -> {
                      reported.add(Sa.data(report).getLong(BadMKey.M_KEY));
                      port.send(report.respond(MadStatus.OK), 0);
                    },
                    Sa.REPORT);
                done.accept(port);
              });
      sa.subscribe(256).header(Sa.SM_KEY, smKey).only();
      Mad trap =
          Smp.request(new Mad(), Mad.TRAP, Attribute.NOTICE, 0, sa.smLid()).set(Smp.M_KEY, M_KEY);
      Notice.Trap.BAD_M_KEY.write(trap.smpData(), 2, sa.lid("s")).set(BadMKey.M_KEY, M_KEY);
      sa.lab().on("s").exchange(trap);
    }

    assertThat(reported).containsExactly(smKey == SECRET ? M_KEY : 0L);
  }

  private static Question ask(AdministeredLab sa, RecordType type, long smKey) {
    return sa.ask(type).header(Sa.SM_KEY, smKey);
  }
}
