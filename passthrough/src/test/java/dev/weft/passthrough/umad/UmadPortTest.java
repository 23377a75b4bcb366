package dev.weft.passthrough.umad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Rmpp;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.ring.Inbox;
import dev.weft.passthrough.EnvironmentException;
import dev.weft.passthrough.umad.UmadPort.Access;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class UmadPortTest {
  private static final int SA = 3;

  private final FakeKernel kernel = new FakeKernel();
  private final Inbox inbox = new Inbox();
  private final List<Mad> received = new ArrayList<>();

  @Property(seed = "1", tries = 10)
  void rmppMessagesOfAnySizeGoOutAndComeInWhole(
      @ForAll @IntRange(min = 56, max = 3_000_000) int length) {
    Mad message = new Mad(length);
    new Random(length).nextBytes(message.bytes());
    message.set(Mad.CLASS, SA).set(Mad.IS_RESPONSE, 1);
    byte[] wire = Arrays.copyOf(message.bytes(), length);
    kernel.calls.clear();

    try (UmadPort port = open(Access.READ_WRITE)) {
      port.send(message, 0);
      kernel.deliver(wire);
      Mad arrived = next();
      assertThat(Arrays.copyOf(arrived.bytes(), arrived.length())).isEqualTo(wire);
    }

    assertThat(kernel.sent.remove(0).mad()).isEqualTo(wire);
    assertThat(kernel.calls).contains("register class 3 version 2 rmpp 1 methods 0");
    assertThat(kernel.calls.contains("ENOSPC")).isEqualTo(length > 256);
  }

  @Test
  void theNoticeOfATimeoutIsTakenNeitherForAResponseNorForARequest() {
    try (UmadPort port = open(Access.READ_WRITE)) {
      port.hostSm(received::add);
      port.send(smp(Mad.GET), 1);
      kernel.timeOut(kernel.sent.get(0));
      kernel.deliver(Smp.respond(smp(Mad.GET), 0).set(Mad.MODIFIER, 42).bytes());

      assertThat(next().get(Mad.MODIFIER)).isEqualTo(42);
    }
  }

  @Test
  void anSmpGoesToQueuePair0WithATimeoutThatIsNeverRoundedToNone() {
    try (UmadPort port = open(Access.READ_ONLY)) {
      port.send(smp(Mad.GET), 1);
      port.send(smp(Mad.GET), 200_000_000);
      assertThat(port.guid()).isEqualTo(0x0102030405060708L);
    }
    assertThat(kernel.sent).extracting(FakeKernel.Sent::timeoutMs).containsExactly(1, 200);
    assertThat(Arrays.copyOfRange(kernel.sent.get(0).header().array(), 20, 32))
        .containsExactly(0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, 0, 0);
  }

  @Test
  void anUnsolicitedRequestIsAnsweredWhereItCameFrom() {
    try (UmadPort port = open(Access.READ_WRITE)) {
      port.listen(SA, received::add, Mad.GET, 0x12);
      kernel.deliver(new Mad().set(Mad.CLASS, SA).set(Mad.METHOD, 0x12).bytes());
      port.send(next().set(Mad.IS_RESPONSE, 1), 0);
    }
    assertThat(kernel.calls).contains("register class 3 version 2 rmpp 1 methods 40002");
    ByteBuffer header = kernel.sent.get(0).header();
    assertThat(Arrays.copyOfRange(header.array(), 20, 31))
        .containsExactly(0, 0, 0, 7, 0x80, 1, 0, 0, 0x12, 0x34, 3);
    assertThat(header.order(ByteOrder.nativeOrder()).getShort(56)).isEqualTo((short) 2);
  }

  @Test
  void anAnswerHasAGrhOnlyIfItsRequestHad() {
    byte[] grh =
        HexFormat.of().parseHex("0102ff83" + "fe80000000000009" + "8002c90300a1b2c3" + "000abcde");
    try (UmadPort port = open(Access.READ_WRITE)) {
      port.listen(SA, received::add, Mad.GET);
      for (byte[] header : List.of(grh, new byte[grh.length])) {
        kernel.grh = header;
        kernel.deliver(new Mad().set(Mad.CLASS, SA).set(Mad.METHOD, Mad.GET).bytes());
        port.send(next().respond(0), 0);
      }
    }

    assertThat(Arrays.copyOfRange(kernel.sent.get(0).header().array(), 32, 56)).isEqualTo(grh);
    assertThat(kernel.sent.get(1).header().get(32)).isZero();
  }

  @Test
  void theAttributesOfSimulatedSwitchesAreRefusedAndNeverSent() {
    try (UmadPort port = open(Access.READ_WRITE)) {
      for (Attribute own :
          List.of(
              Attribute.PORT_GROUP_INFO, Attribute.PORT_GROUP_TABLE, Attribute.LID_GROUP_TABLE)) {
        for (int method : new int[] {Mad.GET, Mad.SET}) {
          for (Mad request :
              List.of(
                  Smp.request(new Mad(), method, own, 0, DirectedRoute.LOCAL.then(1)),
                  Smp.request(new Mad(), method, own, 0, 7))) {
            port.send(request.set(Mad.TRANSACTION_ID, 99), 1);
            assertThat(received).isEmpty();
            Mad answer = next();
            assertThat(answer.get(Smp.STATUS)).isEqualTo(MadStatus.UNSUPPORTED_ATTRIBUTE);
            assertThat(answer.get(Mad.TRANSACTION_ID)).isEqualTo(99);
          }
        }
      }
    }
    assertThat(kernel.sent).isEmpty();
  }

  @Test
  void theKernelRepeatsSegmentsButNotRequests() {
    try (UmadPort port = open(Access.READ_WRITE)) {
      port.send(Rmpp.activate(new Mad(1000).set(Mad.CLASS, SA)).respond(0), 0);
      port.send(smp(Mad.GET), 1);
    }

    assertThat(kernel.sent).extracting(FakeKernel.Sent::retries).containsExactly(3, 0);
  }

  @Test
  void theDefaultPortIsTheBestThatHasQp0() {
    kernel.virtualFunctions.add("mlx5_0");
    assertRefused(null, 0, "mlx5_0:1 has no QP0", "virtual function");
    kernel.ports.add(new FakeKernel.Port("mlx5_1", 1, 2, "InfiniBand"));
    kernel.ports.add(new FakeKernel.Port("mlx5_2", 1, 4, "Ethernet"));
    kernel.ports.add(new FakeKernel.Port("mlx5_3", 1, 4, "InfiniBand"));

    try (UmadPort port = open(Access.READ_ONLY)) {
      assertThat(port.local()).hasToString("mlx5_3:1");
    }
    assertRefused("mlx5_0", 0, "mlx5_0:1 has no QP0", "mlx5_3:1 (up)");
  }

  @Test
  void aVirtualFunctionServesQp1WithAGrh() {
    try (UmadPort port = open(Access.READ_ONLY_QP1)) {
      assertThat(port.probeSetting().saGrh()).isEmpty();
    }
    kernel.virtualFunctions.add("mlx5_0");
    try (UmadPort port = open(Access.READ_ONLY_QP1)) {
      assertThat(port.probeSetting().saGrh())
          .contains(ServiceAddress.Grh.to(0xfe80_0000_0000_0009L, 0x0200_0000_0000_0002L));
    }
  }

  @Test
  void aReadOnlyPortRefusesWhateverChangesState() {
    try (UmadPort port = open(Access.READ_ONLY)) {
      for (int method : new int[] {Mad.SET, 0x03, Mad.TRAP, 0x06, Mad.TRAP_REPRESS, 0x15}) {
        assertThatThrownBy(() -> port.send(smp(method), 1)).hasMessageContaining("read-only");
      }
      assertThatThrownBy(() -> port.send(Smp.respond(smp(Mad.GET), 0), 0))
          .hasMessageContaining("read-only");
      assertThatThrownBy(() -> port.hostSm(received::add)).hasMessageContaining("read-only");
    }
    assertThat(kernel.sent).isEmpty();
    assertThat(kernel.calls).noneMatch(call -> call.contains("issm"));
  }

  @Test
  void aManagerRegistersBeforeItShowsItselfAndLetsGoAtTheEnd() {
    try (UmadPort port = open(Access.READ_WRITE)) {
      port.hostSm(received::add);
    }
    assertThat(kernel.calls)
        .containsSubsequence(
            "register class 81 version 1 rmpp 0 methods 6",
            "register class 1 version 1 rmpp 0 methods 26",
            "open /dev/infiniband/issm0",
            "close 4",
            "close 3");
  }

  @Test
  void whatStandsInTheWayIsNamedWithItsRemedy() {
    kernel.ports.add(new FakeKernel.Port("mlx5_0", 2, 1, "InfiniBand"));
    kernel.ports.add(new FakeKernel.Port("mlx5_1", 1, 4, "Ethernet"));
    String all = "this machine has mlx5_0:1 (up), mlx5_0:2 (down), mlx5_1:1 (Ethernet)";
    assertRefused("mlx5_1", 0, "mlx5_1:1 is Ethernet", all);
    assertRefused(null, 2, "mlx5_0:2 is down", "Check its cable");
    assertRefused("mlx4_0", 1, "no usable InfiniBand port 1 on mlx4_0", all);
    kernel.issmErrno = 11;
    assertRefused(null, 0, "another subnet manager holds /dev/infiniband/issm0", "Stop it");
    kernel.umadErrno = 13;
    assertRefused(null, 0, "no permission", "Run as root");
    kernel.umadErrno = 2;
    assertRefused(null, 0, "cannot open the umad device of mlx5_0:1", "modprobe ib_umad");
    kernel.ports.clear();
    assertRefused(null, 0, "no InfiniBand device", "driver");
  }

  @Test
  void aDeviceThatGoesAwayEndsTheProgram() {
    try (UmadPort port = open(Access.READ_ONLY)) {
      kernel.isDeviceGone = true;
      assertThatThrownBy(this::next)
          .isInstanceOf(EnvironmentException.class)
          .hasMessageContaining("cannot receive from " + port.local());
    }
  }

  private void assertRefused(String ca, int number, String cause, String remedy) {
    assertThatThrownBy(
            () -> {
              try (UmadPort port =
                  new UmadPort(kernel.libraries(), ca, number, Access.READ_WRITE, inbox::post)) {
                port.hostSm(received::add);
              }
            })
        .isInstanceOf(EnvironmentException.class)
        .hasMessageContainingAll(cause, remedy);
  }

  private UmadPort open(Access access) {
    UmadPort port = new UmadPort(kernel.libraries(), null, 0, access, inbox::post);
    port.onResponse(received::add);
    return port;
  }

  private Mad next() {
    while (received.isEmpty()) {
      inbox.awaitAndDrain();
    }
    return received.remove(0);
  }

  private static Mad smp(int method) {
    return Smp.request(new Mad(), method, Attribute.NODE_INFO, 0, DirectedRoute.LOCAL);
  }
}
