package dev.weft.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.perf.Perf;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.TableBlocks;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Switch ports that enforce partitions, with tables written by hand. */
class EnforcementTest {
  private static final int FAR_LID = 3;
  private final Lab lab =
      Lab.of(
          """
      switches: {s: {ports: 4}}
      hosts: {near: {}, far: {}}
      links: ["near,far -- s:[1-2]"]
      """);

  @AfterEach
  void close() {
    lab.close();
  }

  /** {@code near}, on port 1, asks {@code far}, which is a full member of partition 1. */
  @ParameterizedTest
  @CsvSource({
    "1, true,  0x8001, 0x8001, ",
    "1, true,  0x8001, 0x0001, ",
    "1, true,  0x0001, 0x0001, ",
    "1, true,  0x0001, 0x8001, RECEIVE_CONSTRAINT_ERRORS",
    "1, true,  0x8002, 0x8001, RECEIVE_CONSTRAINT_ERRORS",
    "2, true,  0x8002, 0x8001, RECEIVE_CONSTRAINT_ERRORS",
    "2, false, 0x0001, 0x8001, ",
    "2, false, 0x8001, 0x0001, ",
    "2, false, 0x0001, 0x0001, TRANSMIT_CONSTRAINT_ERRORS",
    "2, false, 0x8002, 0x8001, TRANSMIT_CONSTRAINT_ERRORS"
  })
  void aSwitchPortStopsAndCountsWhatItsTableForbids(
      int port, boolean isInbound, int held, int sent, Counter counted) {
    lab.sweep();
    lab.set(Lab.route(), Attribute.P_KEY_TABLE, 0, table(sent));
    lab.set(Lab.route(1, 2), Attribute.P_KEY_TABLE, 0, table(0x8001));
    lab.set(Lab.route(1), Attribute.P_KEY_TABLE, port << 16, table(held));
    assertThat(isAnswered()).as("before it enforces").isTrue();

    Field bit =
        isInbound ? PortInfo.ENFORCE_PARTITIONS_INBOUND : PortInfo.ENFORCE_PARTITIONS_OUTBOUND;
    lab.setPort(Lab.route(1), port, info -> info.set(bit, 1));

    assertThat(isAnswered()).isEqualTo(counted == null);
    if (counted != null) {
      lab.setPort(Lab.route(1), port, info -> info.set(bit, 0));
      lab.set(Lab.route(1), Attribute.P_KEY_TABLE, 0, table(0x8001));
      Mad counters =
          lab.exchange(Perf.request(new Mad(), Mad.GET, Perf.PORT_COUNTERS_EXTENDED, 2, port))
              .orElseThrow();
      assertThat(Perf.data(counters).getLong(counted.wide().field())).isEqualTo(1);
    }
  }

  private boolean isAnswered() {
    return lab.exchange(Perf.request(new Mad(), Mad.GET, Perf.PORT_COUNTERS, FAR_LID, 1))
        .isPresent();
  }

  private static Struct table(int key) {
    return new Struct(Smp.DATA_BYTES).set(TableBlocks.P_KEYS, 0, key);
  }
}
