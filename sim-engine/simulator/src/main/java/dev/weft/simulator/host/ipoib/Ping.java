package dev.weft.simulator.host.ipoib;

import dev.weft.simulator.figures.Distribution;
import dev.weft.simulator.figures.StepRegister;
import dev.weft.simulator.host.ipoib.wire.Encapsulation;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.simulator.host.ipoib.wire.IpoibMessage;
import dev.weft.topology.text.Words;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Echo requests between some pairs, and how they have fared. Each pair sends one in a round. */
public final class Ping extends PacketExchange {
  public record Pair(InterfaceSettings from, IpAddress to) {}

  /**
   * The requests of some rounds.
   *
   * @param awaited the unanswered ones that have yet to be sent, or whose answers may still come
   */
  public record Tally(long answered, long unanswered, long awaited) {}

  private final String name;
  private final List<Pair> pairs;
  private final long startNs;
  private final int[] answersByRound;
  private final Distribution roundTripsNs = new Distribution();
  private int roundsSent;
  private long answered;
  private long lastNs = Long.MAX_VALUE;
  private Runnable whenEnded = () -> {};

  Ping(
      IpoibNetwork network,
      String name,
      List<Pair> pairs,
      PacketSeries series,
      Consumer<String> onFailure) {
    super(network, series, onFailure);
    this.name = name;
    this.pairs = pairs;
    startNs = network.context.nowNs();
    answersByRound = new int[series.count()];
  }

  public int rounds() {
    return series.count();
  }

  public int roundsSent() {
    return roundsSent;
  }

  /** Of the first so many rounds. */
  public Tally tally(int rounds) {
    long answers = 0;
    long awaited = 0;
    for (int round = 0; round < rounds; round++) {
      answers += answersByRound[round];
      awaited += waitedNs(round) < LINGER_NS ? pairs.size() - answersByRound[round] : 0;
    }
    return new Tally(answers, (long) pairs.size() * rounds - answers, awaited);
  }

  public PingFigures figures() {
    long sent = (long) pairs.size() * roundsSent;
    return new PingFigures(
        name,
        sent,
        answered,
        roundTripsNs.summary(),
        IntStream.range(0, roundsSent)
            .filter(round -> answersByRound[round] < pairs.size())
            .mapToLong(this::waitedNs)
            .findFirst()
            .orElse(0),
        answered == sent ? List.of() : obstacles());
  }

  void start(StepRegister<PingFigures> register) {
    whenEnded = register.add(name, this::figures);
    start();
  }

  @Override
  void sendRound(int number, int socket) {
    roundsSent = number;
    ByteBuffer data = Encapsulation.pattern(series.size());
    for (Pair pair : pairs) {
      send(
          pair.from,
          new IpoibMessage.Echo(false, pair.from.address(), pair.to, socket, number, data));
      network
          .at(pair.to)
          .ifPresentOrElse(
              target -> network.of(pair.from).obstacleTo(target).ifPresent(this::noteObstacle),
              () -> noteObstacle("no interface has the address " + pair.to));
    }
  }

  @Override
  void receive(IpoibMessage message) {
    // A Linux host may send anything with this identifier.
    if (message instanceof IpoibMessage.Echo echo
        && echo.sequence() >= 1
        && echo.sequence() <= roundsSent
        && answersByRound[echo.sequence() - 1] < pairs.size()) {
      answered++;
      answersByRound[echo.sequence() - 1]++;
      roundTripsNs.add(waitedNs(echo.sequence() - 1));
      if (answered == (long) pairs.size() * series.count()) {
        end();
      }
    }
  }

  @Override
  IpoibEvent conclude() {
    lastNs = network.context.nowNs();
    whenEnded.run();
    return new IpoibEvent.PingEnded(figures());
  }

  @Override
  Optional<String> failure() {
    long sent = (long) pairs.size() * roundsSent;
    return answered == sent
        ? Optional.empty()
        : Optional.of(
            "%s of %s went unanswered"
                .formatted(Words.number(sent - answered), Words.count(sent, "request")));
  }

  private long waitedNs(int round) {
    return Math.min(lastNs, network.context.nowNs())
        - (startNs + round * series.interval().toNanos());
  }
}
