package dev.weft.passthrough.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Smp;
import dev.weft.passthrough.UmadHeader;
import dev.weft.session.SessionObserver;
import dev.weft.session.SimulatedSession;
import dev.weft.session.SimulationSettings;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.SpecReader;
import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.Peers;
import dev.weft.testing.Project;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One server meets every kind of client, and must still serve a stock tool after each. */
@Timeout(300)
class AttachServerTest {
  private static final int PATIENCE_MS = 60_000;

  @TempDir private static Path folder;
  private static Topology topology;
  private static PortRef port;
  private static Rendezvous rendezvous;
  private static SimulatedSession simulation;
  private static AttachServer server;
  private static CompletableFuture<Void> running;

  @BeforeAll
  static void serve() throws IOException {
    FabricSpec file =
        new SpecReader(warning -> {}).read(Project.ROOT.resolve("examples/first-fabric.yaml"));
    topology = file.topology();
    port = PortFinder.find(topology, "node09", Location.of("test"));
    rendezvous = new Rendezvous(folder, "test");
    server = new AttachServer(rendezvous);
    simulation =
        SimulatedSession.boot(
            file,
            new SimulationSettings(1, 1, false, true, Optional.of("node09"), Optional.empty()),
            SessionObserver.NONE);
    simulation.start();
    running =
        CompletableFuture.runAsync(
            () -> server.run(simulation, () -> {}), task -> new Thread(task).start());
    Command.of(
            Peers.tool("cc"),
            "-I",
            Peers.header("infiniband").getParent(),
            "-o",
            folder.resolve("client"),
            Project.ROOT.resolve("passthrough/src/test/c/client.c"),
            Peers.library("libibumad.so.3"),
            "-Wl,-rpath," + Peers.library("."))
        .run()
        .outOrFail();
  }

  @AfterAll
  static void stop() throws IOException {
    server.stop();
    running.join();
    server.close();
    simulation.close();
  }

  @AfterEach
  void aStockToolIsStillServed() {
    if (running.isDone()) {
      running.join();
    }
    assertThat(
            attached(Peers.tool("smpquery"), "-t", PATIENCE_MS, "-D", "nodedesc", "0,1")
                .run()
                .outOrFail())
        .contains("leaf2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "issm"})
  void theLibraryBehavesAsLinuxDoes(String check) {
    assertThat(attached(folder.resolve("client"), check).run().outOrFail()).isEmpty();
  }

  @Test
  void aHundredClientsHoldPortsAtOnceAndAreKilled() throws IOException {
    List<Daemon> clients = new ArrayList<>();
    try {
      for (int i = 0; i < 100; i++) {
        clients.add(attached(folder.resolve("client"), "idle").start());
      }
      for (Daemon client : clients) {
        client.await("open");
      }
      String discoveries = "for i in $(seq 100); do \"$0\" -t 60000 -l & done; wait";
      assertThat(
              attached("sh", "-c", discoveries, Peers.tool("ibnetdiscover"))
                  .run()
                  .outOrFail()
                  .lines())
          .hasSize(100 * topology.nodes().size());
    } finally {
      for (Daemon client : clients) {
        client.close();
      }
    }
  }

  @Test
  void aClientThatNeverReadsLosesOnlyItsOwnMads() throws IOException {
    try (RawClient client = new RawClient(rendezvous);
        RawClient collector = new RawClient(rendezvous);
        RawClient halfway = new RawClient(rendezvous)) {
      halfway.write(AttachProtocol.request(AttachProtocol.Kind.DESCRIBE, new byte[100]).limit(50));
      client.open(port, collector);
      Mad mad = Smp.request(new Mad(), Mad.GET, Attribute.NODE_INFO, 0, 1);
      for (int id = 0; id < 60_000; id++) {
        client.send(mad.set(Mad.TRANSACTION_ID, id), PATIENCE_MS);
      }
      aStockToolIsStillServed();
      assertThat(collector.read(UmadHeader.BYTES).getInt(UmadHeader.STATUS)).isZero();
    }
  }

  @Test
  void garbageEndsItsOwnConnectionWithAReason() throws IOException {
    assertThat(answerTo(ByteBuffer.wrap("GET / HTTP/1.1\r\n".getBytes(UTF_8))))
        .contains("another version");
    assertThat(
            answerTo(AttachProtocol.request(AttachProtocol.Kind.SEND, new byte[0]).putInt(8, -1)))
        .contains("malformed");
    assertThat(answerTo(AttachProtocol.request(AttachProtocol.Kind.OPEN, new byte[3])))
        .contains("cut short");
    assertThat(answerTo(AttachProtocol.request(AttachProtocol.Kind.SEND, new byte[320])))
        .contains("no port is open");
    assertThat(answerTo(AttachProtocol.request(AttachProtocol.Kind.COLLECT, new byte[4])))
        .contains("ticket");
    assertThat(
            answerTo(
                AttachProtocol.request(AttachProtocol.Kind.HOLD_ISSM, "no port!".getBytes(UTF_8))))
        .contains("no such port");
  }

  @Test
  void randomRequestsHarmNothing() throws IOException {
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      byte[] body = new byte[random.nextInt(400)];
      random.nextBytes(body);
      try (RawClient client = new RawClient(rendezvous)) {
        client.open(port, client);
        client.write(
            AttachProtocol.request(
                AttachProtocol.Kind.values()[i % AttachProtocol.Kind.values().length], body));
      }
    }
  }

  /**
   * Valid enough to reach the agents and the manager. SMPs only read, so that the fabric stays up.
   */
  @Test
  void randomMadsHarmNothing() throws IOException {
    Random random = new Random(1);
    int[] classes = {
      Smp.DIRECTED, Smp.LID_ROUTED, MadClass.SUBNET_ADMINISTRATION, MadClass.PERFORMANCE, 0x32
    };
    try (RawClient client = new RawClient(rendezvous);
        RawClient collector = new RawClient(rendezvous)) {
      client.open(port, collector);
      for (int i = 0; i < 30_000; i++) {
        Mad mad = new Mad();
        for (int at = 0; at < Mad.BYTES; at++) {
          mad.bytes()[at] =
              (byte) (random.nextInt(4) > 0 ? 0 : random.nextInt(random.nextBoolean() ? 4 : 256));
        }
        mad.set(Mad.BASE_VERSION, 1)
            .set(Mad.CLASS, classes[i % classes.length])
            .set(Mad.ATTRIBUTE, random.nextInt(0x40));
        mad.set(Mad.CLASS_VERSION, mad.get(Mad.CLASS) == MadClass.SUBNET_ADMINISTRATION ? 2 : 1);
        mad.set(
            Mad.METHOD,
            Smp.isSmp(mad)
                ? List.of(Mad.GET, Mad.TRAP, Mad.TRAP_REPRESS).get(i % 3)
                : random.nextInt(0x16));
        client.send(mad.remoteLid(random.nextBoolean() ? 1 : random.nextInt(24)), 0);
      }
      assertThat(client.call(AttachProtocol.Kind.UNREGISTER, 0)).isZero();
    }
  }

  private static String answerTo(ByteBuffer bytes) throws IOException {
    try (RawClient client = new RawClient(rendezvous)) {
      client.write(bytes);
      return client.readToEnd();
    }
  }

  private static Command attached(Object... words) {
    Command command = Command.of(words).in(folder);
    AttachLibrary.find().variables(rendezvous, Map.of()).forEach(command::env);
    return command;
  }
}
