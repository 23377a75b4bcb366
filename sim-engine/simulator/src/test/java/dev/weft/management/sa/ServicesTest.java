package dev.weft.management.sa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.sa.ServiceRecord;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ServicesTest {
  private static final Gid KEY = new Gid(1, 2);

  @AutoClose
  private final AdministeredLab sa =
      AdministeredLab.frozen(
              """
      switches:
        s: {ports: 4}
      hosts:
        h[1-3]: {}
      links:
        - h[1-3] -- s:[1-3]
      """,
              port ->
                  AdministeredLab.nameOf(port).equals("h2")
                      ? List.of(0xFFFF, 0x8001)
                      : List.of(0xFFFF))
          .on("h2");

  @Test
  void aLeaseCountsDownAndCanBeRenewed() {
    register(1).only();
    register(2).with(ServiceRecord.LEASE, 5).only();
    register(3).with(ServiceRecord.LEASE, 0xFFFF_FFFEL).only();
    assertThat(services().with(ServiceRecord.ID, 2).column(ServiceRecord.LEASE))
        .as("two questions later")
        .containsExactly(1);
    assertThat(services().column(ServiceRecord.ID)).containsExactly(1, 3);

    register(3).with(ServiceRecord.LEASE, 3).only();
    register(3).with(ServiceRecord.LEASE, 60).only();
    assertThat(services().column(ServiceRecord.ID)).containsExactly(1, 3);
    sa.lab().pause(Duration.ofMinutes(1));
    assertThat(ServiceRecord.LEASE.getLong(services().only())).isEqualTo(ServiceRecord.FOR_EVER);
  }

  @Test
  void aServiceIsDeletedByItsIdentity() {
    register(1).only();

    assertThat(register(1).method(Sa.DELETE).with(ServiceRecord.GID, sa.gid("h3")).status())
        .isEqualTo(SaStatus.NO_RECORDS);
    assertThat(register(1).method(Sa.DELETE).column(ServiceRecord.P_KEY)).containsExactly(0xFFFF);
    assertThat(services().records()).isEmpty();
    assertThat(services().method(Mad.SET).with(ServiceRecord.ID, 1).status())
        .isEqualTo(SaStatus.INVALID_REQUEST);
  }

  @Test
  void aKeyCanBeMatchedButOnlyTheTrustedReadIt() {
    register(1).with(ServiceRecord.KEY, KEY).only();
    register(2).only();

    assertThat(Gid.read(ServiceRecord.KEY.in(services().with(ServiceRecord.KEY, KEY).only())))
        .isEqualTo(Gid.ZERO);
    assertThat(
            Gid.read(ServiceRecord.KEY.in(services().trusted().with(ServiceRecord.ID, 1).only())))
        .isEqualTo(KEY);
  }

  @Test
  void aServiceStaysWithinItsPartition() {
    register(1).with(ServiceRecord.P_KEY, 0x8001).only();
    assertThat(
            register(2)
                .with(ServiceRecord.P_KEY, 0x8001)
                .with(ServiceRecord.GID, sa.gid("h3"))
                .status())
        .isEqualTo(SaStatus.INVALID_REQUEST);
    assertThat(services().records()).hasSize(1);

    sa.on("h3");

    assertThat(services().records()).isEmpty();
    assertThat(register(1).method(Sa.DELETE).with(ServiceRecord.P_KEY, 0x8001).status())
        .isEqualTo(SaStatus.INVALID_REQUEST);
  }

  private Question services() {
    return sa.ask(ServiceRecord.TYPE);
  }

  private Question register(int id) {
    return services()
        .method(Mad.SET)
        .with(ServiceRecord.ID, id)
        .with(ServiceRecord.GID, sa.gid("h2"));
  }
}
