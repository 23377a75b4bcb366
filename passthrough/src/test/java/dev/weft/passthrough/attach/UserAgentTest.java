package dev.weft.passthrough.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.perf.Perf;
import dev.weft.passthrough.Errno;
import dev.weft.passthrough.UmadHeader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UserAgentTest {
  private static final long ID = 0x1234_5678_0000_0042L;
  private static final int AGENT = 5;

  private final List<Mad> sent = new ArrayList<>();
  private final List<ByteBuffer> read = new ArrayList<>();
  private long nowMs;
  private Consumer<Mad> responses = mad -> {};
  private final Deadlines deadlines = new Deadlines(() -> TimeUnit.MILLISECONDS.toNanos(nowMs));
  private final UserAgent agent = new UserAgent(AGENT, new RecordingPort(), deadlines, read::add);

  @Test
  void aResponseComesOnceAndWithTheWholeIdOfItsRequest() {
    agent.send(new UserMad(AGENT, 1000, 0, request(ID)));
    respond(ID + 1);
    assertThat(read).isEmpty();
    respond(ID);
    respond(ID);
    passTo(5000);
    assertOnlyRead(0);
  }

  @Test
  void anUnansweredRequestIsSentAgainAndComesBackBeforeTheProgramGivesUp() {
    agent.send(new UserMad(AGENT, 1000, 2, request(ID)));
    passTo(999);
    assertThat(sent).hasSize(1);
    passTo(2800);
    assertThat(sent).hasSize(3);
    assertThat(read).isEmpty();
    passTo(2950);
    respond(ID);
    assertThat(sent).hasSize(3);
    assertOnlyRead(Errno.ETIMEDOUT);
  }

  @Test
  void nothingWaitsWithoutATimeoutOrForAResponseToAResponse() {
    agent.send(new UserMad(AGENT, 0, 3, request(ID)));
    agent.send(new UserMad(AGENT, 1000, 3, request(ID).respond(0)));
    respond(ID);
    passTo(5000);
    assertThat(sent).hasSize(2);
    assertThat(read).isEmpty();
  }

  @Test
  void anAgentThatIsGoneSendsNoMore() {
    agent.send(new UserMad(AGENT, 1000, 3, request(ID)));
    agent.cancelAll();
    passTo(5000);
    assertThat(sent).hasSize(1);
    assertThat(read).isEmpty();
  }

  @Test
  void waitingRequestsAreBounded() {
    int most = UserAgent.MAX_WAITING_BYTES / Mad.BYTES + 1;
    IntStream.range(0, most)
        .forEach(i -> agent.send(new UserMad(AGENT, 1000, 0, request(ID + 1 + i))));
    agent.send(new UserMad(AGENT, 1000, 0, request(ID)));
    assertThat(sent.size()).isEqualTo(most);
    assertOnlyRead(Errno.ETIMEDOUT);
  }

  private static Mad request(long id) {
    return Perf.request(new Mad(), Mad.GET, Perf.PORT_COUNTERS, 7, 1).set(Mad.TRANSACTION_ID, id);
  }

  private void respond(long id) {
    responses.accept(request(id & 0xffff_ffffL).respond(0));
  }

  private void passTo(long ms) {
    while (nowMs < ms) {
      nowMs++;
      deadlines.runDue();
    }
  }

  private void assertOnlyRead(int status) {
    assertThat(read).hasSize(1);
    ByteBuffer message = read.get(0);
    assertThat(message.getLong(UmadHeader.BYTES + 8)).isEqualTo(ID);
    assertThat(message.order(ByteOrder.nativeOrder()).getInt(UmadHeader.STATUS)).isEqualTo(status);
    assertThat(message.getInt(UmadHeader.AGENT)).isEqualTo(AGENT);
  }

  private final class RecordingPort implements MadPort {
    @Override
    public long guid() {
      throw new UnsupportedOperationException();
    }

    @Override
    public void send(Mad mad, long timeoutNs) {
      sent.add(mad);
    }

    @Override
    public void onResponse(Consumer<Mad> receiver) {
      responses = receiver;
    }

    @Override
    public void listen(int managementClass, Consumer<Mad> listener, int... methods) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void hostSm(Consumer<Mad> receiver) {
      throw new UnsupportedOperationException();
    }
  }
}
