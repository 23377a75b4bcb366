package dev.weft.simulator.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.simulator.ManagedLab;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a kernel's driver needs of a reliable connection, and simulated software does without. */
class DriverVerbsTest {
  private static final int MTU = 256;
  private static final int KEY = 0x8000_0100;
  private static final long BASE = 0xFFFF_8880_0000_1000L;
  private static final RemoteAccess OPEN = new RemoteAccess(7, true, true);

  /** Memory outside the process, which begins as 0x55. */
  private static final class Ram implements MemoryRegion.External {
    final byte[] bytes = new byte[1000];
    final MemoryRegion region = MemoryRegion.external(this, bytes.length);

    Ram() {
      Arrays.fill(bytes, (byte) 0x55);
    }

    @Override
    public void read(long offset, byte[] into) {
      System.arraycopy(bytes, (int) offset, into, 0, into.length);
    }

    @Override
    public void write(long offset, byte[] from) {
      System.arraycopy(from, 0, bytes, (int) offset, from.length);
    }
  }

  /** The far end is only ready to receive, and has its memory registered. */
  private static final class Connection implements AutoCloseable {
    final ManagedLab lab = new ManagedLab();
    final ReceiveQueue receives = new ReceiveQueue();
    final Ram ram = new Ram();
    final List<WorkRequest.Completion> sent = new ArrayList<>();
    final List<WorkRequest.Status> received = new ArrayList<>();
    final List<ReceiveQueue.Arrival> arrivals = new ArrayList<>();
    Adapter farAdapter;
    ConnectedQueuePair near;
    ConnectedQueuePair far;

    Connection(int notReadyRetries, int farReadDepth) {
      this(notReadyRetries, farReadDepth, 5, MTU);
    }

    Connection(int notReadyRetries, int farReadDepth, int farFirstPsn, int farMtu) {
      AddressVector route =
          new AddressVector(lab.lid("a"), lab.lid("c"), 0, PartitionKeys.DEFAULT, MTU);
      lab.run(
          1,
          testbed -> {
            farAdapter = testbed.hostPort(lab.port("c")).adapter();
            near =
                testbed
                    .hostPort(lab.port("a"))
                    .adapter()
                    .newConnected(new ConnectedQueuePair.Listener() {});
            far =
                farAdapter.newConnected(
                    Adapter.FIRST_CHOSEN_QP, new ConnectedQueuePair.Listener() {});
            far.receiveInto(receives);
            far.allow(OPEN);
            far.readyToReceive(
                new QpAttributes.Inbound(
                    new AddressVector(
                        route.destinationLid(),
                        route.sourceLid(),
                        0,
                        PartitionKeys.DEFAULT,
                        farMtu),
                    near.number(),
                    farFirstPsn,
                    farReadDepth));
            farAdapter.register(KEY, new Registration(ram.region, BASE, OPEN));
            near.connect(
                new QpAttributes(
                    route,
                    far.number(),
                    5,
                    0,
                    new QpAttributes.RetryPolicy(14, 0, notReadyRetries)));
          });
    }

    Connection() {
      this(QpAttributes.RetryPolicy.FOR_EVER, 1);
    }

    void postBuffer(byte[] buffer) {
      receives.post(
          MemoryRegion.of(buffer),
          (status, arrival) -> {
            received.add(status);
            arrivals.add(arrival);
          });
    }

    List<WorkRequest.Status> post(WorkRequest... requests) {
      lab.run(
          100, testbed -> Stream.of(requests).forEach(request -> near.post(request, sent::add)));
      return statuses();
    }

    List<WorkRequest.Status> statuses() {
      return sent.stream().map(WorkRequest.Completion::status).toList();
    }

    @Override
    public void close() {
      lab.close();
    }
  }

  @Property(seed = "1", tries = 25)
  void messagesWaitForTheirBuffersAndArriveOnceInOrder(@ForAll long seed) {
    Random random = new Random(seed);
    try (Connection connection = new Connection()) {
      connection.receives.askForPause(1 + random.nextInt(12));
      List<byte[]> messages =
          Stream.generate(() -> bytes(random.nextInt(4 * MTU), random)).limit(20).toList();
      List<byte[]> buffers = messages.stream().map(message -> new byte[message.length]).toList();
      connection.lab.run(
          100,
          testbed -> {
            long dueNs = 0;
            for (byte[] buffer : buffers) {
              dueNs += random.nextInt(2) * random.nextInt(1_000_000);
              testbed.after(dueNs, () -> connection.postBuffer(buffer));
            }
            messages.forEach(
                message ->
                    connection.near.post(
                        WorkRequest.send(MemoryRegion.of(message)), connection.sent::add));
          });

      assertThat(connection.statuses()).hasSize(20).containsOnly(WorkRequest.Status.SUCCESS);
      assertThat(buffers).containsExactlyElementsOf(messages);
    }
  }

  /** The pauses are those of Linux's {@code enum ib_rnr_timeout}. */
  @ParameterizedTest
  @CsvSource({"0,655360", "1,10", "2,20", "3,30", "7,120", "14,1280", "31,491520"})
  void aSenderGivesUpAfterItsRetries(int code, long pauseUs) {
    try (Connection connection = new Connection(2, 1)) {
      connection.receives.askForPause(code);
      long startPs = connection.lab.get(Testbed::nowPs);
      connection.lab.run(
          2000,
          testbed ->
              connection.near.post(WorkRequest.send(MemoryRegion.blank(1)), connection.sent::add));

      assertThat(connection.statuses()).containsExactly(WorkRequest.Status.RECEIVER_NOT_READY);
      assertThat((connection.sent.get(0).timePs() - startPs) / 1_000_000)
          .isBetween(2 * pauseUs, 2 * pauseUs + 8);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, MTU, 3 * MTU + 1})
  void immediateDataComesWithASendOrAWrite(int length) {
    try (Connection connection = new Connection()) {
      byte[] content = bytes(length, new Random(1));
      byte[] buffer = new byte[length];
      connection.postBuffer(buffer);
      connection.postBuffer(new byte[0]);

      assertThat(
              connection.post(
                  WorkRequest.send(MemoryRegion.of(content)).withImmediate(1),
                  write(MemoryRegion.of(content), BASE + 9, KEY).withImmediate(-2)))
          .containsExactly(WorkRequest.Status.SUCCESS, WorkRequest.Status.SUCCESS);

      assertThat(connection.arrivals)
          .extracting(
              arrival ->
                  ((ExtendedHeader.Immediate) arrival.header()).data()
                      + " "
                      + arrival.isWrite()
                      + " "
                      + arrival.bytes())
          .containsExactly("1 false " + length, "-2 true " + length);
      assertThat(List.of(buffer, Arrays.copyOfRange(connection.ram.bytes, 9, 9 + length)))
          .containsOnly(content);
    }
  }

  @Test
  void aSendTakesAKeyAway() {
    try (Connection connection = new Connection()) {
      connection.postBuffer(new byte[1]);
      assertThat(
              connection.post(
                  write(MemoryRegion.blank(1), BASE, KEY),
                  WorkRequest.send(MemoryRegion.blank(1)).invalidating(KEY),
                  write(MemoryRegion.blank(1), BASE, KEY)))
          .containsExactly(
              WorkRequest.Status.SUCCESS,
              WorkRequest.Status.SUCCESS,
              WorkRequest.Status.REMOTE_ACCESS_ERROR);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SEND,6,256,REMOTE_INVALID_REQUEST",
    "WRITE,6,256,REMOTE_INVALID_REQUEST",
    "WRITE,8,256,REMOTE_INVALID_REQUEST",
    "SEND,5,512,REMOTE_INVALID_REQUEST",
    "WRITE,5,512,REMOTE_INVALID_REQUEST",
    "READ,5,512,BAD_RESPONSE"
  })
  void endsThatDisagreeAboutThePsnOrTheMtuFail(
      WorkRequest.Operation operation, int farFirstPsn, int farMtu, WorkRequest.Status failure) {
    try (Connection connection = new Connection(0, 1, farFirstPsn, farMtu)) {
      connection.postBuffer(new byte[1000]);
      assertThat(connection.post(new WorkRequest(operation, MemoryRegion.blank(1000), BASE, KEY)))
          .containsExactly(failure);
      assertThat(connection.received).isEmpty();
    }
  }

  /** ib_srpt sends such a write after each login. */
  @Test
  void aWriteOfNoBytesNeedsNoKey() {
    try (Connection connection = new Connection()) {
      assertThat(connection.post(write(MemoryRegion.blank(0), 0, 0)))
          .containsExactly(WorkRequest.Status.SUCCESS);
    }
  }

  @Test
  void aBlankPayloadIsZerosToMemoryOutside() {
    try (Connection connection = new Connection()) {
      byte[] back = new byte[1000];
      connection.post(
          write(MemoryRegion.blank(998), BASE + 1, KEY),
          new WorkRequest(WorkRequest.Operation.READ, MemoryRegion.of(back), BASE, KEY));
      assertThat(back).startsWith(0x55, 0).endsWith(0, 0x55).isEqualTo(connection.ram.bytes);
      assertThat(Arrays.copyOfRange(back, 1, 999)).containsOnly(0);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "8,true,true,0,REMOTE_ACCESS_ERROR",
    "7,false,true,0,REMOTE_ACCESS_ERROR",
    "7,true,false,0,REMOTE_INVALID_REQUEST",
    "7,true,true,-1,REMOTE_ACCESS_ERROR",
    "7,true,true,1000,REMOTE_ACCESS_ERROR"
  })
  void aWriteNeedsTheDomainTheRightsAndTheRange(
      int domain,
      boolean regionAllows,
      boolean queuePairAllows,
      int offset,
      WorkRequest.Status refusal) {
    try (Connection connection = new Connection()) {
      connection.farAdapter.register(
          KEY,
          new Registration(
              connection.ram.region, BASE, new RemoteAccess(domain, true, regionAllows)));
      connection.far.allow(new RemoteAccess(7, true, queuePairAllows));
      assertThat(connection.post(write(MemoryRegion.blank(1), BASE + offset, KEY)))
          .containsExactly(refusal);
      assertThat(connection.ram.bytes).containsOnly(0x55);
    }
  }

  @Test
  void aMessageThatIsLongerThanItsBufferFailsBothEnds() {
    try (Connection connection = new Connection()) {
      connection.postBuffer(new byte[MTU]);
      assertThat(connection.post(WorkRequest.send(MemoryRegion.blank(MTU + 1))))
          .containsExactly(WorkRequest.Status.REMOTE_INVALID_REQUEST);
      assertThat(connection.received).containsExactly(WorkRequest.Status.LENGTH_ERROR);
    }
  }

  @Test
  void aReadBeyondTheAgreedDepthIsRefused() {
    try (Connection connection = new Connection(0, 0)) {
      assertThat(
              connection.post(
                  new WorkRequest(WorkRequest.Operation.READ, MemoryRegion.blank(1), BASE, KEY)))
          .containsExactly(WorkRequest.Status.REMOTE_INVALID_REQUEST);
    }
  }

  private static WorkRequest write(MemoryRegion from, long address, int key) {
    return new WorkRequest(WorkRequest.Operation.WRITE, from, address, key);
  }

  private static byte[] bytes(int length, Random random) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
