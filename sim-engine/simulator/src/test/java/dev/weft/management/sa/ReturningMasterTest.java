package dev.weft.management.sa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.sa.InformInfo;
import dev.weft.management.mad.sa.InformInfoRecord;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.NodeRecord;
import dev.weft.management.mad.sa.ServiceRecord;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.Lab;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReturningMasterTest {
  @AutoClose
  private final AdministeredLab sa =
      AdministeredLab.serving(
          """
      switches: {s: {ports: 4}}
      hosts: {"h[1-3]": {}}
      links: ["h[1-3] -- s:[1-3]"]
      """);

  private final Joins joins = new Joins(sa);

  /** What clients gave up under the other master was never told to this one. */
  @Test
  void itKnowsNothingOfWhatClientsRegisteredBeforeItStoodBy() {
    joins.join("h2", Joins.BROADCAST, JoinState.FULL).only();
    joins.create("h2", Joins.group(1)).only();
    sa.ask(ServiceRecord.TYPE)
        .method(Mad.SET)
        .with(ServiceRecord.ID, 1)
        .with(ServiceRecord.GID, sa.gid("h2"))
        .only();
    sa.ask(InformInfo.TYPE)
        .method(Mad.SET)
        .with(InformInfo.SUBSCRIBE, 1)
        .with(InformInfo.FIRST_LID, 0xFFFF)
        .only();

    AdministeredLab.watched(sa.lab().on("h3"), Lab.settings("priority: 5"), port -> port);
    sa.lab().pause(Duration.ofMinutes(1));
    assertThat(sa.on("h2").ask(NodeRecord.TYPE).answer()).as("h1 stands by").isEmpty();
    sa.lab()
        .setPort(
            Lab.route(1), 3, info -> info.set(PortInfo.PHYSICAL_STATE, PhysicalState.DISABLED));
    sa.lab().pause(Duration.ofMinutes(2));

    assertThat(joins.groups()).containsExactly(Joins.BROADCAST);
    assertThat(joins.members(Joins.BROADCAST)).isEmpty();
    assertThat(sa.ask(ServiceRecord.TYPE).records()).isEmpty();
    assertThat(sa.ask(InformInfoRecord.TYPE).records()).isEmpty();
    assertThat(joins.create("h2", Joins.group(2)).column(McMemberRecord.MLID))
        .containsExactly(0xC001);
  }
}
