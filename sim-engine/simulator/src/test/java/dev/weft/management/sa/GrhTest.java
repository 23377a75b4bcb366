package dev.weft.management.sa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.sa.NodeRecord;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.sm.SmSettings;
import dev.weft.simulator.Lab;
import dev.weft.simulator.TamperedPort;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class GrhTest {
  private static final ServiceAddress SENDER =
      new ServiceAddress(
          1, 0, 0, Optional.of(new ServiceAddress.Grh(0xfe80L << 48, 5, 0, 255, 3, 9)));

  @Test
  void answersRefusalsAndReportsCarryTheRequests() {
    List<Mad> sent = new ArrayList<>();
    Predicate<Mad> keep =
        mad -> mad.get(Mad.CLASS) != MadClass.SUBNET_ADMINISTRATION || sent.add(mad);
    Lab lab =
        Lab.of("{switches: {s: {ports: 2}}, hosts: {a: {}, b: {}}, links: [\"a,b -- s:[1-2]\"]}");
    try (AdministeredLab sa =
        AdministeredLab.watched(
            lab,
            SmSettings.DEFAULT,
            port ->
                new TamperedPort(port, keep, mad -> true) {
                  @Override
                  public void listen(int managementClass, Consumer<Mad> listener, int... methods) {
                    super.listen(
                        managementClass, mad -> listener.accept(mad.service(SENDER)), methods);
                  }
                })) {
      sa.on("b").ask(NodeRecord.TYPE).records();
      assertThat(sa.ask(NodeRecord.TYPE).method(Mad.GET).status()).isNotZero();
      sa.subscribe(66).only();
      new Joins(sa).create("b", Joins.group(1)).only();
    }

    assertThat(sent).map(mad -> mad.get(Mad.METHOD)).contains(Sa.GET_TABLE, Mad.GET, Sa.REPORT);
    assertThat(sent).map(Mad::service).containsOnly(SENDER);
  }
}
