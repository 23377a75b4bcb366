package dev.weft.session.scenario.job;

import dev.weft.simulator.workload.goal.GoalSchedule;
import dev.weft.simulator.workload.goal.Operation;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Located;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Reads the text form of GOAL, as the txt2bin of LogGOPSim does. */
final class GoalParser {
  static final int MOST_OPERATIONS = 5_000_000;

  private static final int MOST_DEPENDENCIES = 15_000_000;
  private static final long MOST_BYTES = 1L << 40;
  private static final long LONGEST_CALC_NS = Duration.ofHours(1).toNanos();
  private static final long LARGEST_TAG = 999_999_999_999_999_999L;

  /** LogGOPSim keeps a tag in 32 bits, where this is -1. */
  private static final long UNSIGNED_WILDCARD = 0xFFFF_FFFFL;

  private static final String WILDCARD = "-1";
  private static final Map<String, Operation.Kind> KINDS =
      Map.of(
          "send",
          Operation.Kind.SEND,
          "recv",
          Operation.Kind.RECEIVE,
          "calc",
          Operation.Kind.COMPUTE);

  private final GoalTokens tokens;
  private final Location source;
  private final GoalSchedule schedule;

  private GoalParser(GoalTokens tokens, Location source, int ranks) {
    this.tokens = tokens;
    this.source = source;
    schedule = new GoalSchedule(source, ranks);
  }

  /** The result's location is that of {@code num_ranks}. */
  static Located<GoalSchedule> parse(Reader text, Location source) throws IOException {
    GoalTokens tokens = new GoalTokens(text, source);
    tokens.skipEmptyLines();
    Location header = tokens.location();
    if (!tokens.takeIf("num_ranks")) {
      throw tokens.expected("'num_ranks', with which a GOAL file begins");
    }
    int ranks = (int) tokens.takeNumber("the number of ranks", Placement.MOST_RANKS);
    if (ranks == 0) {
      throw header.error("a job needs at least one rank");
    }
    GoalParser parser = new GoalParser(tokens, source, ranks);
    parser.readBlocks();
    if (parser.schedule.size() == 0) {
      throw source.error("the file has no send, recv or calc");
    }
    return new Located<>(parser.schedule, header);
  }

  private void readBlocks() throws IOException {
    BitSet seen = new BitSet();
    for (tokens.skipEmptyLines();
        !tokens.peek().equals(GoalTokens.END_OF_FILE);
        tokens.skipEmptyLines()) {
      Location start = tokens.location();
      tokens.require("rank");
      int rank = takeRank();
      if (seen.get(rank)) {
        throw start.error("rank %d has a block already", rank);
      }
      seen.set(rank);
      tokens.skipEmptyLines();
      tokens.require("{");
      GoalLabels labels = new GoalLabels();
      for (tokens.skipEmptyLines(); !tokens.takeIf("}"); tokens.skipEmptyLines()) {
        if (tokens.peek().equals(GoalTokens.END_OF_FILE) || tokens.peek().equals("rank")) {
          throw start.error("the block of rank %d is never closed", rank);
        }
        readStatement(rank, labels);
      }
      labels.addTo(schedule, rank, source);
    }
  }

  private void readStatement(int rank, GoalLabels labels) throws IOException {
    if (KINDS.containsKey(tokens.peek())) {
      readOperation(rank);
    } else {
      String label = takeLabel("send, recv, calc, a label or '}'");
      if (tokens.takeIf(":")) {
        labels.define(label, readOperation(rank));
      } else {
        readDependency(label, labels);
      }
    }
    if (!isAtEndOfStatement()) {
      throw tokens.expected("the end of the line");
    }
  }

  private void readDependency(String label, GoalLabels labels) throws IOException {
    int line = tokens.line();
    boolean needsEnd = tokens.takeIf("requires");
    if (!needsEnd && !tokens.takeIf("irequires")) {
      throw tokens.expected("':', requires or irequires after the label " + Quotes.of(label));
    }
    if (schedule.dependencies() + labels.dependencies() == MOST_DEPENDENCIES) {
      throw tokens.location().error("the file has more than the limit of 15,000,000 dependencies");
    }
    labels.addDependency(label, takeLabel("a label"), needsEnd, line);
  }

  private int readOperation(int rank) throws IOException {
    Operation.Kind kind = KINDS.get(tokens.peek());
    if (kind == null) {
      throw tokens.expected("send, recv or calc");
    }
    if (schedule.size() == MOST_OPERATIONS) {
      throw tokens.location().error("the file has more than the limit of 5,000,000 operations");
    }
    int line = tokens.line();
    tokens.take();
    if (kind == Operation.Kind.COMPUTE) {
      long nanos = tokens.takeNumber("nanoseconds", LONGEST_CALC_NS);
      return schedule.add(new Operation(kind, rank, nanos, rank, 0, takeCpu(), line));
    }
    long bytes = tokens.takeNumber("a size in bytes", MOST_BYTES);
    tokens.require("b");
    tokens.require(kind == Operation.Kind.SEND ? "to" : "from");
    int peer = takesWildcard(kind) ? Operation.ANY : takeRank();
    long tag = 0;
    if (tokens.takeIf("tag")) {
      tag = takesWildcard(kind) ? Operation.ANY : tokens.takeNumber("a tag", LARGEST_TAG);
    }
    boolean isAnyTag = kind == Operation.Kind.RECEIVE && tag == UNSIGNED_WILDCARD;
    int number =
        schedule.add(
            new Operation(
                kind, rank, bytes, peer, isAnyTag ? Operation.ANY : tag, takeCpu(), line));
    takeNic();
    return number;
  }

  private boolean takesWildcard(Operation.Kind kind) throws IOException {
    if (kind == Operation.Kind.SEND && tokens.peek().equals(WILDCARD)) {
      throw tokens.location().error("only a recv can have the wildcard -1");
    }
    return tokens.takeIf(WILDCARD);
  }

  private int takeCpu() throws IOException {
    return tokens.takeIf("cpu") ? (int) tokens.takeNumber("a cpu", Integer.MAX_VALUE) : 0;
  }

  private void takeNic() throws IOException {
    Location at = tokens.location();
    long nic = tokens.takeIf("nic") ? tokens.takeNumber("a nic", Integer.MAX_VALUE) : 0;
    if (nic > 0) {
      throw at.error(
          "there is no nic %d, since a rank has one adapter; give each adapter a rank of its own, or leave 'nic' out",
          nic);
    }
  }

  private int takeRank() throws IOException {
    Location at = tokens.location();
    long rank = tokens.takeNumber("a rank", Integer.MAX_VALUE);
    if (rank >= schedule.ranks()) {
      throw at.error("there is no rank %d; num_ranks gives 0 to %d", rank, schedule.ranks() - 1);
    }
    return (int) rank;
  }

  private String takeLabel(String expected) throws IOException {
    if (!tokens.isAtName()) {
      throw tokens.expected(expected);
    }
    return tokens.take();
  }

  private boolean isAtEndOfStatement() {
    return List.of(GoalTokens.END_OF_LINE, GoalTokens.END_OF_FILE, "}").contains(tokens.peek());
  }
}
