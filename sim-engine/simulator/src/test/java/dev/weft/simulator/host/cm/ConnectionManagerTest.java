package dev.weft.simulator.host.cm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cm.Cm;
import dev.weft.management.mad.cm.CmMessage;
import dev.weft.management.mad.cm.Rej;
import dev.weft.management.mad.cm.Req;
import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.ManagedLab;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.fabric.device.MadFaults;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.simulator.host.mad.MadAgent;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.simulator.verbs.WorkRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionManagerTest {
  private static final long SERVICE = 0x8000_0000_0000_0042L;

  /** One end's program, which writes down what it hears. */
  private static final class End implements CmConnection.Listener {
    final List<String> heard = new ArrayList<>();
    CmConnection channel;
    DisconnectReason ending;
    Runnable whenEstablished = () -> {};

    @Override
    public void onEstablished(Struct privateData) {
      heard.add(("established " + text(privateData)).trim());
      whenEstablished.run();
    }

    @Override
    public void onMessage(MemoryRegion message) {
      heard.add(new String(message.bytes().orElseThrow(), UTF_8));
    }

    @Override
    public void onClosed(DisconnectReason why) {
      ending = why;
      heard.add(why.words());
    }

    void send(String text) {
      channel
          .queuePair()
          .post(WorkRequest.send(MemoryRegion.of(text.getBytes(UTF_8))), completion -> {});
    }
  }

  /** Host a connects to host c. */
  private static final class Scene implements AutoCloseable {
    final ManagedLab lab;
    final List<End> accepted = new ArrayList<>();
    PortPath path;

    Scene(long seed) {
      lab = new ManagedLab(ManagedLab.TWO_LEAVES, seed);
      lab.run(
          1,
          testbed ->
              testbed
                  .hostPort(lab.port("a"))
                  .sa()
                  .findPath(
                      PortPath.Query.of(
                          testbed.hostPort(lab.port("c")).gid(), PartitionKeys.DEFAULT),
                      found -> path = found,
                      Assertions::fail));
    }

    ConnectionManager cm(Testbed testbed, String host) {
      return testbed.hostPort(lab.port(host)).cm();
    }

    Scene listen(Consumer<ConnectRequest> service) {
      lab.run(0, testbed -> cm(testbed, "c").listen(SERVICE, service));
      return this;
    }

    Scene acceptAll() {
      return listen(
          offer -> {
            End end = new End();
            end.channel = offer.accept(data("hello " + text(offer.privateData())), end);
            accepted.add(end);
          });
    }

    /** No time passes. */
    End connect(String name) {
      End end = new End();
      end.channel =
          lab.get(
              testbed ->
                  cm(testbed, "a")
                      .connect(path, SERVICE, QpAttributes.RetryPolicy.DEFAULT, data(name), end));
      return end;
    }

    void assertAllIsForgotten() {
      lab.pass(20_000);
      int remembered =
          lab.get(testbed -> cm(testbed, "a").remembered() + cm(testbed, "c").remembered());
      assertThat(remembered).isZero();
    }

    @Override
    public void close() {
      lab.close();
    }
  }

  @Property(seed = "1", tries = 60)
  void eachRequestMakesOneConnectionWhateverBefallsItsMads(@ForAll long seed) {
    try (Scene scene = new Scene(seed).acceptAll()) {
      for (String host : List.of("a", "c")) {
        scene.lab.impair(host, 0.25, new MadFaults.Mishap.Loss());
        scene.lab.impair(host, 0.4, new MadFaults.Mishap.Duplication());
        scene.lab.impair(host, 0.2, new MadFaults.Mishap.Delay(600_000 * Picos.MICROSECOND));
      }
      List<End> clients = new ArrayList<>();
      for (int i = 0; i < 6; i++) {
        End client = scene.connect("n" + i);
        client.whenEstablished =
            () ->
                client
                    .channel
                    .queuePair()
                    .post(
                        WorkRequest.send(MemoryRegion.of("ping".getBytes(UTF_8))),
                        completion -> client.channel.disconnect());
        clients.add(client);
      }
      scene.assertAllIsForgotten();
      for (int i = 0; i < clients.size(); i++) {
        assertThat(clients.get(i).heard).containsExactly("established hello n" + i);
      }
      assertThat(scene.accepted)
          .hasSameSizeAs(clients)
          .allSatisfy(
              server ->
                  assertThat(server.heard)
                      .containsExactly(
                          "established", "ping", DisconnectReason.DISCONNECTED.words()));
    }
  }

  @Test
  void theServerCanSendAndDisconnect() {
    try (Scene scene = new Scene(1).acceptAll()) {
      End client = scene.connect("a");
      scene.lab.pass(1);
      scene.lab.run(1, testbed -> scene.accepted.get(0).send("news"));
      scene.lab.run(1, testbed -> scene.accepted.get(0).channel.disconnect());
      assertThat(client.heard)
          .containsExactly("established hello a", "news", DisconnectReason.DISCONNECTED.words());
      assertThat(scene.accepted.get(0).heard).containsExactly("established");
      scene.assertAllIsForgotten();
    }
  }

  @Test
  void aRejectionCarriesPrivateDataAndIsRepeatedWithoutAskingAgain() {
    List<String> asked = new ArrayList<>();
    try (Scene scene =
        new Scene(1)
            .listen(
                offer -> {
                  asked.add(text(offer.privateData()));
                  offer.reject(data("no room"));
                })) {
      scene.lab.impair("a", 1, new MadFaults.Mishap.Loss());
      End client = scene.connect("login");
      scene.lab.pass(1000);
      scene.lab.heal("a");
      scene.assertAllIsForgotten();
      DisconnectReason.Rejection rejection = client.ending.rejection().orElseThrow();
      assertThat(rejection.reason()).isEqualTo(28);
      assertThat(text(rejection.privateData())).isEqualTo("no room");
      assertThat(asked).containsExactly("login");
    }
  }

  @Test
  void aHostThatRunsNoServiceRejects() {
    try (Scene scene = new Scene(1)) {
      End client = scene.connect("");
      scene.lab.pass(1);
      assertThat(client.heard)
          .containsExactly(
              "the far end rejected the connection: nothing listens for that service (reason 8)");
    }
  }

  @Test
  void aPathThatLeadsToAnotherPortIsRejected() {
    try (Scene scene = new Scene(1).acceptAll()) {
      scene.path =
          new PortPath(
              scene.path.source(),
              new Gid(scene.path.destination().prefix(), 1),
              scene.path.route(),
              scene.path.rateCode());
      End client = scene.connect("");
      scene.lab.pass(1);
      assertThat(client.ending.rejection().orElseThrow().reason()).isEqualTo(12);
    }
  }

  @Test
  void theFirstPacketStandsInForALostRtu() {
    try (Scene scene = new Scene(1).acceptAll()) {
      End client = scene.connect("a");

      scene.lab.run(
          1,
          testbed ->
              client.whenEstablished =
                  () ->
                      testbed
                          .device(scene.lab.port("c").node())
                          .faults()
                          .add(
                              new MadFaults.Impairment(
                                  MadFaults.AT_DESTINATION,
                                  OptionalInt.empty(),
                                  1,
                                  new MadFaults.Mishap.Loss())));
      assertThat(scene.accepted.get(0).heard).isEmpty();
      scene.lab.run(10_000, testbed -> client.send("first"));
      assertThat(scene.accepted.get(0).heard).containsExactly("established", "first");
    }
  }

  @Test
  void bothEndsGiveUpWhenNoReplyGetsThrough() {
    try (Scene scene = new Scene(1).acceptAll()) {
      scene.lab.impair("a", 1, new MadFaults.Mishap.Loss());
      End client = scene.connect("");
      scene.lab.pass(4200);
      assertThat(client.heard).isEmpty();
      scene.lab.pass(200);
      assertThat(List.of(client, scene.accepted.get(0)))
          .extracting(end -> end.ending)
          .containsOnly(DisconnectReason.UNANSWERED);
      scene.assertAllIsForgotten();
    }
  }

  @Test
  void aReplyToAnAbandonedRequestIsRejected() {
    try (Scene scene = new Scene(1).acceptAll()) {
      End client = scene.connect("");
      scene.lab.run(1, testbed -> client.channel.disconnect());
      assertThat(client.heard).isEmpty();
      assertThat(scene.accepted.get(0).ending.rejection().orElseThrow().reason()).isEqualTo(6);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "c"})
  void aRebootEndsItsOwnChannelAtOnceAndThePeersWhenItsNumberReturns(String host) {
    try (Scene scene = new Scene(1).acceptAll()) {
      End before = scene.connect("old");
      scene.lab.pass(1);
      End rebooted = host.equals("a") ? before : scene.accepted.get(0);
      End survivor = host.equals("a") ? scene.accepted.get(0) : before;
      scene.lab.reboot(host);
      assertThat(rebooted.ending).isEqualTo(DisconnectReason.POWER_LOST);
      assertThat(survivor.ending).isNull();

      if (host.equals("c")) {
        scene.acceptAll();
      }
      End after = scene.connect("new");
      after.whenEstablished = () -> after.send("again");
      scene.lab.pass(1);
      assertThat(survivor.ending).isEqualTo(DisconnectReason.STALE);
      assertThat(after.heard).containsExactly("established hello new");
      assertThat(scene.accepted)
          .last()
          .satisfies(server -> assertThat(server.heard).containsExactly("established", "again"));
      scene.lab.run(0, testbed -> after.channel.disconnect());
      scene.assertAllIsForgotten();
    }
  }

  @Test
  void aQueuePairThatFailsClosesItsChannel() {
    try (Scene scene = new Scene(1).acceptAll()) {
      End client = scene.connect("");
      scene.lab.pass(1);
      scene.lab.reboot("c");
      scene.lab.run(1000, testbed -> client.send("anyone?"));
      assertThat(client.ending.words()).isEqualTo(WorkRequest.Status.RETRIES_EXCEEDED.toString());
      scene.assertAllIsForgotten();
    }
  }

  @Test
  void aProgramThatTakesCmMessagesHasThemUntilItEnds() {
    try (Scene scene = new Scene(1).acceptAll()) {
      HostProcess tool = scene.lab.get(testbed -> testbed.hostPort(scene.lab.port("a")).launch());
      scene.lab.run(0, testbed -> tool.port().listen(MadClass.COMMUNICATION, mad -> {}, Cm.SEND));
      End first = scene.connect("1");
      scene.lab.run(1, testbed -> tool.kill());
      End second = scene.connect("2");
      scene.lab.pass(1);
      assertThat(first.ending).isEqualTo(DisconnectReason.PORT_TAKEN);
      assertThat(second.heard).containsExactly("established hello 2");
    }
  }

  /** A program plays the client by hand, and sees what goes on the wire. */
  @ParameterizedTest
  @CsvSource({
    "transpsvctype,1,9",
    "prim_remotelid,999,13",
    "prim_locallid,0,13",
    "pppmtu,0,26",
    "pppmtu,6,26",
    "serviceid,1,8"
  })
  void aFaultyRequestIsRejectedWithItsReason(String field, int value, int reason) {
    try (Scene scene = new Scene(1).acceptAll()) {
      Mad request =
          CmRequests.write(scene.path, SERVICE, QpAttributes.RetryPolicy.DEFAULT, 1)
              .set(Cm.LOCAL_ID, 77)
              .set(Mad.TRANSACTION_ID, 5)
              .remoteLid(scene.path.route().destinationLid());
      request.set(
          Req.LAYOUT.fields().stream()
              .filter(each -> each.name().equals(field))
              .findAny()
              .orElseThrow(),
          value);
      List<Mad> answers = new ArrayList<>();
      scene.lab.run(
          1,
          testbed -> {
            MadAgent tool = testbed.hostPort(scene.lab.port("a")).launch().port();
            tool.listen(
                MadClass.COMMUNICATION, mad -> answers.add(new Mad().copyFrom(mad)), Cm.SEND);
            tool.sendVerbatim(request);
          });
      assertThat(answers)
          .singleElement()
          .satisfies(
              answer -> {
                assertThat(CmMessage.of(answer)).contains(CmMessage.REJ);
                assertThat(
                        Stream.of(Rej.REASON, Cm.REMOTE_ID, Mad.TRANSACTION_ID)
                            .map(answer::getLong))
                    .containsExactly((long) reason, 77L, 5L);
              });
    }
  }

  private static Struct data(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new Struct(bytes, 0, bytes.length);
  }

  private static String text(Struct data) {
    return new String(data.toByteArray(), UTF_8).trim();
  }
}
