package dev.weft.management.sa;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.EmbeddedAttribute;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.smp.Attribute;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Reads attributes that no sweep does, when a query asks for them. Queries take turns, so a small
 * one never waits for the end of a large one.
 */
final class LiveReader {
  /** The most SMPs for one query. */
  private static final int MAX_READS = 1 << 15;

  private static final int MAX_READS_IN_ALL = 4 * MAX_READS;

  /**
   * An attribute to read, and the record that it belongs in.
   *
   * @param isKnownEmpty if so, the record is complete as it is, and nothing is sent
   */
  record Read(
      SubnetPort port,
      Attribute attribute,
      int modifier,
      Struct record,
      EmbeddedAttribute part,
      boolean isKnownEmpty) {
    Read(
        SubnetPort port, Attribute attribute, int modifier, Struct record, EmbeddedAttribute part) {
      this(port, attribute, modifier, record, part, false);
    }
  }

  /** What it means if a read is never answered. One that is refused has no record. */
  enum Silence {
    /** There is nobody to answer, and so no record. */
    IS_ABSENCE,
    /** A record is missing, so the query fails. The remaining reads are not tried. */
    IS_FAILURE
  }

  private final class Job {
    private final List<Read> reads;
    private final Silence silence;
    private final UnaryOperator<Stream<Struct>> selection;
    private final SaReply reply;
    private final BitSet answered = new BitSet();
    private int started;
    private int ended;
    private boolean hasFailed;

    Job(List<Read> reads, Silence silence, UnaryOperator<Stream<Struct>> selection, SaReply reply) {
      this.reads = reads;
      this.silence = silence;
      this.selection = selection;
      this.reply = reply;
    }

    void advance() {
      while (!hasFailed && started < reads.size() && started - ended < window) {
        start(started++);
      }
      if (ended == started) {
        finish();
      }
    }

    private void start(int index) {
      Read read = reads.get(index);
      if (read.isKnownEmpty) {
        answered.set(index);
        ended++;
        return;
      }
      smp.get(
          read.port.route(),
          read.attribute,
          read.modifier,
          value -> {
            read.part.in(read.record).copyFrom(value);
            answered.set(index);
            end();
          },
          failure -> {
            hasFailed |= failure.isSilence() && silence == Silence.IS_FAILURE;
            end();
          });
    }

    private void end() {
      ended++;
      advance();
    }

    private void finish() {
      accepted -= reads.size();
      if (hasFailed) {
        reply.refuse(SaStatus.NO_RESOURCES);
      } else {
        reply.sendAll(
            selection.apply(answered.stream().mapToObj(index -> reads.get(index).record)));
      }
    }
  }

  private final SmpClient smp;
  private final int window;
  private int accepted;

  LiveReader(SmpClient smp, int window) {
    this.smp = smp;
    this.window = window;
  }

  /** Replies with all the records, and with none unless every read is answered. */
  void answer(Stream<Read> reads, SaReply reply) {
    answer(reads, Silence.IS_FAILURE, UnaryOperator.identity(), reply);
  }

  /** Replies with a selection once all are read, or refuses at once if they are too many. */
  void answer(
      Stream<Read> reads, Silence silence, UnaryOperator<Stream<Struct>> selection, SaReply reply) {
    int room = Math.min(MAX_READS, MAX_READS_IN_ALL - accepted);
    List<Read> listed = reads.limit(room + 1L).toList();
    if (listed.size() > room) {
      reply.refuse(SaStatus.NO_RESOURCES);
    } else {
      accepted += listed.size();
      new Job(listed, silence, selection, reply).advance();
    }
  }
}
