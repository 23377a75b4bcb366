package dev.weft.session.section;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.session.SimulatedSession;
import dev.weft.session.scenario.script.Rig;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.cm.CmConnection;
import dev.weft.simulator.host.cm.DisconnectReason;
import dev.weft.simulator.host.cm.PortPath;
import dev.weft.simulator.host.scsi.Cdb;
import dev.weft.simulator.host.scsi.Payloads;
import dev.weft.simulator.host.scsi.PortId;
import dev.weft.simulator.host.scsi.Sense;
import dev.weft.simulator.host.srp.iu.CommandIu;
import dev.weft.simulator.host.srp.iu.DataBuffer;
import dev.weft.simulator.host.srp.iu.Iu;
import dev.weft.simulator.host.srp.iu.LoginRequest;
import dev.weft.simulator.host.srp.iu.LoginResponse;
import dev.weft.simulator.host.srp.iu.MemoryDescriptor;
import dev.weft.simulator.host.srp.iu.ResponseIu;
import dev.weft.simulator.host.srp.iu.TaskIu;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.simulator.verbs.WorkRequest;
import dev.weft.topology.PortRef;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Talks to a target unit by unit, for what our own initiator never sends. */
class TargetProtocolTest {
  private static final PortRef CLIENT = new PortRef(2, 1);

  /** One channel, and what has come by it. */
  private final class Peer implements CmConnection.Listener {
    final List<byte[]> units = new ArrayList<>();
    CmConnection channel;
    LoginResponse login;
    boolean isClosed;

    Peer(boolean addsChannel) {
      this(
          new LoginRequest(
                  9, 260, Iu.DIRECT, addsChannel, new PortId(0, 0xC1), new PortId(0xA1, 0xA0))
              .toBytes());
    }

    Peer(byte[] request) {
      act(
          testbed ->
              testbed
                  .hostPort(CLIENT)
                  .sa()
                  .findPath(
                      PortPath.Query.of(new Gid(0xFE80L << 48, 0xA1), 0xFFFF),
                      path ->
                          channel =
                              testbed
                                  .hostPort(CLIENT)
                                  .cm()
                                  .connect(
                                      path,
                                      0xA1,
                                      QpAttributes.RetryPolicy.DEFAULT,
                                      Iu.asPrivateData(request),
                                      this),
                      why -> fail(why)));
    }

    @Override
    public void onEstablished(Struct privateData) {
      login = LoginResponse.of(privateData.toByteArray());
    }

    @Override
    public void onMessage(MemoryRegion message) {
      units.add(Payloads.content(message));
    }

    @Override
    public void onClosed(DisconnectReason ending) {
      isClosed = true;
    }

    void send(byte[]... requests) {
      act(
          testbed ->
              Stream.of(requests)
                  .forEach(
                      unit ->
                          channel
                              .queuePair()
                              .post(WorkRequest.send(MemoryRegion.of(unit)), completion -> {})));
    }

    List<ResponseIu> responses() {
      return units.stream().map(ResponseIu::of).toList();
    }
  }

  private SimulatedSession simulation;

  @BeforeEach
  void boot() {
    FabricSpec file =
        Rig.spec(
            Storage.file(
                "targets: {port: array, luns: [1GiB, 1GiB], queue_depth: 4, service_time: 1s}"));
    simulation = Rig.boot(file);
    simulation.start();
  }

  @AfterEach
  void close() {
    simulation.close();
  }

  @Test
  void aLoginClosesEarlierChannelsUnlessItAddsOne() {
    List<Peer> peers = List.of(new Peer(false), new Peer(true), new Peer(false));
    assertThat(peers)
        .extracting(peer -> peer.login.others())
        .containsExactly(
            LoginResponse.Others.NONE, LoginResponse.Others.KEPT, LoginResponse.Others.CLOSED);
    assertThat(peers).extracting(peer -> peer.isClosed).containsExactly(true, true, false);
    assertThat(peers.get(2).login.credits()).isEqualTo(4);
  }

  @Test
  void anInitiatorThatOverdrawsItsCreditsIsLoggedOut() {
    Peer peer = new Peer(false);
    peer.send(test(1, 0), test(2, 0), test(3, 0), test(4, 0));
    assertThat(peer.isClosed).isFalse();
    peer.send(test(5, 0));
    assertThat(peer.units).extracting(Iu::opcode).containsExactly(Iu.TARGET_LOGOUT);
    assertThat(peer.isClosed).isTrue();
  }

  @Test
  void theDefaultLoginOfLinuxIsAccepted() {
    String header = "00000000 00000000 0000000000000000 00002044 00000000 0006 80 00 0044 0000";
    String ports = "0000000000000000 00000000000000c1 00000000000000a1 00000000000000a0";
    Peer peer = new Peer(HexFormat.of().parseHex((header + ports).replace(" ", "")));
    assertThat(peer.login)
        .isEqualTo(
            new LoginResponse(0, 4, 8260, ResponseIu.MOST_BYTES, 6, LoginResponse.Others.NONE));
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "47, 0", "48, 1", "67, 2", "64, 3"})
  void aCommandThatCannotBeReadEndsTheChannel(int length, byte format) {
    Peer peer = new Peer(false);
    byte[] unit = test(1, 0);
    unit[5] = format;
    peer.send(Arrays.copyOf(unit, length));
    assertThat(peer.units).extracting(Iu::opcode).containsExactly(Iu.TARGET_LOGOUT);
  }

  @Test
  void descriptorsThatAreShorterThanTheirTotalAreRefused() {
    Peer peer = new Peer(false);
    MemoryDescriptor half = new MemoryDescriptor(0, 1, 512);
    DataBuffer buffer =
        new DataBuffer(1024, List.of(half), Optional.of(new MemoryDescriptor(0, 2, 16)));
    peer.send(new CommandIu(1, 0, Cdb.read(0, 2), false, buffer).toBytes());
    assertThat(peer.responses())
        .extracting(ResponseIu::sense)
        .containsExactly(Optional.of(Sense.INVALID_FIELD));
  }

  @Test
  void requestSenseTakesTheUnitAttentionOfAllChannels() {
    Peer peer = new Peer(false);
    Peer other = new Peer(true);
    MemoryRegion data = MemoryRegion.onDemand(96);
    int key = simulation.read(testbed -> testbed.hostPort(CLIENT).adapter().register(data));
    Cdb requestSense = Cdb.from(ByteBuffer.allocate(Cdb.BYTES).put(0, (byte) 3).put(4, (byte) 96));
    peer.send(
        new TaskIu(1, 0, TaskIu.RESET_LOGICAL_UNIT, 0).toBytes(),
        new CommandIu(
                2, 0, requestSense, false, DataBuffer.direct(new MemoryDescriptor(0, key, 96)))
            .toBytes());
    other.send(test(1, 0));
    waitOutTheServiceTime();
    assertThat(Sense.of(Payloads.content(data))).isEqualTo(Sense.WAS_RESET);
    assertThat(peer.responses().get(1).unusedIn()).isEqualTo(96 - Sense.BYTES);
    assertThat(List.of(peer.responses().get(1), other.responses().get(0)))
        .extracting(ResponseIu::status)
        .containsOnly(ResponseIu.GOOD);
  }

  @Test
  void aLogoutEndsTheChannel() {
    Peer peer = new Peer(false);
    peer.send(Iu.logout(Iu.INITIATOR_LOGOUT));
    assertThat(peer.isClosed).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "1, 0, 2, 2 3, 0",
    "2, 0, 3, 3, 0",
    "4, 0, 3, 3, 64",
    "8, 0, 3, 3, 64",
    "64, 4, 1, 1 2 3, 0"
  })
  void taskManagementEndsWhatItCoversAndReturnsTheCredits(
      int function, int code, int credits, String survivors, int otherStatus) {
    Peer peer = new Peer(false);
    Peer other = new Peer(true);
    other.send(test(1, 0));
    peer.send(test(1, 0), test(2, 0), test(3, 1), new TaskIu(4, 0, function, 1).toBytes());
    waitOutTheServiceTime();

    assertThat(peer.responses().get(0)).isEqualTo(ResponseIu.ofTask(4, credits, code));
    assertThat(peer.responses().stream().skip(1).map(response -> Long.toString(response.tag())))
        .containsExactly(survivors.split(" "));
    assertThat(other.responses()).extracting(ResponseIu::status).containsExactly(otherStatus);
  }

  @Test
  void aResetIsReportedOnce() {
    Peer peer = new Peer(false);
    peer.send(
        new TaskIu(1, 0, TaskIu.RESET_LOGICAL_UNIT, 0).toBytes(),
        test(2, 0),
        test(3, 0),
        test(4, 9));
    waitOutTheServiceTime();
    assertThat(peer.responses())
        .extracting(ResponseIu::sense)
        .containsExactly(
            Optional.empty(),
            Optional.of(Sense.WAS_RESET),
            Optional.empty(),
            Optional.of(Sense.NO_SUCH_LUN));
  }

  private static byte[] test(long tag, int lun) {
    return new CommandIu(tag, lun, Cdb.testUnitReady(), false, DataBuffer.NONE).toBytes();
  }

  private void waitOutTheServiceTime() {
    simulation.operate((testbed, done) -> testbed.after(2_000_000_000L, () -> done.accept(true)));
  }

  private void act(Consumer<Testbed> action) {
    simulation.operate(
        (testbed, done) -> {
          action.accept(testbed);
          testbed.after(1_000_000, () -> done.accept(true));
        });
  }
}
