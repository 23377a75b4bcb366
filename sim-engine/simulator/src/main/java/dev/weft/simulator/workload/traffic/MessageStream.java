package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.verbs.ConnectedQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.WorkRequest;

/** Keeps a send queue full, as perftest's bandwidth tests do. */
final class MessageStream implements FlowProgram {
  /** The default depth of perftest's send queue. */
  private static final int MOST_POSTED = 128;

  /**
   * Enough to keep any link busy. A timed stream posts no more, so that it ends soon after its
   * time.
   */
  private static final long TIMED_BACKLOG_BYTES = 4 << 20;

  /** A longer message takes several WRs. */
  private static final long WR_BYTES = WorkRequest.MAX_BYTES / 2;

  private final Flow flow;
  private final Repetition repetition;
  private final long messageBytes;
  private final long depth;
  private long startPs;
  private long messagesPosted;
  private long postedOffset;
  private long completedOffset;
  private int outstanding;

  MessageStream(Flow flow) {
    this.flow = flow;
    repetition = flow.step.workload.repetition();
    messageBytes = flow.transfer.bytes();
    depth = depth(repetition, messageBytes);
  }

  /** How many messages it keeps posted. */
  static long depth(Repetition repetition, long messageBytes) {
    return repetition.isTimed()
        ? Math.max(2, Math.min(MOST_POSTED, TIMED_BACKLOG_BYTES / messageBytes))
        : MOST_POSTED;
  }

  @Override
  public void start(ConnectedQueuePair clientEnd) {
    startPs = flow.step.context.nowPs();
    fill(clientEnd);
  }

  private void fill(ConnectedQueuePair queuePair) {
    while (outstanding < depth && hasMore()) {
      long length = Math.min(WR_BYTES, messageBytes - postedOffset);
      WorkRequest work =
          new WorkRequest(flow.operation, MemoryRegion.blank(length), postedOffset, flow.memoryKey);
      outstanding++;
      postedOffset = (postedOffset + length) % messageBytes;
      messagesPosted += postedOffset == 0 ? 1 : 0;
      if (!hasMore()) {
        flow.noteLastPost();
      }
      queuePair.post(work, completion -> complete(queuePair, completion));
    }
  }

  private boolean hasMore() {
    return postedOffset > 0
        || repetition.allows(messagesPosted, flow.step.context.nowPs() - startPs);
  }

  private void complete(ConnectedQueuePair queuePair, WorkRequest.Completion completion) {
    if (!flow.survives(completion)) {
      return;
    }
    outstanding--;
    completedOffset += WR_BYTES;
    if (completedOffset >= messageBytes) {
      completedOffset = 0;
      flow.noteMessages(1);
    }
    fill(queuePair);
    if (outstanding == 0) {
      flow.complete(completion.timePs());
    }
  }
}
