package dev.weft.simulator.workload.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The collectives that stream chunks along a tree. Each channel has two streams, each with half of
 * its share. Within a host a tree is a chain. Between hosts the two are binary trees, and the
 * leaves of one are the inner nodes of the other, so every adapter sends as much as it receives.
 */
final class TreeSchedules {
  static final int STREAMS = 2;

  /**
   * A channel with this much runs each stream twice over, so that one sends while the other waits
   * for its acknowledgement.
   */
  private static final long DOUBLED_FROM_BYTES = 8 << 20;

  private static final int NONE = -1;

  /** A rank's neighbours in one tree. */
  private record Node(int parent, IntList children) {}

  private interface StreamWork {
    Work of(RankGroup.Channel channel, int half, long bytes, int tag);
  }

  private TreeSchedules() {}

  /** Chunks are summed on their way up, and the sums come down. */
  static Work allreduce(RankGroup group, int rank, long bytes, int tag) {
    return eachStream(
        group,
        false,
        bytes,
        tag,
        (channel, half, share, own) -> {
          Node node = inTree(group, channel, rank, half, 0);
          int chunks = Shares.chunks(share);
          Work gather =
              Work.together(
                  node.children.size(), child -> Work.receive(node.children.getInt(child), own));
          if (node.parent == NONE) {
            return Work.inTurn(
                chunks,
                chunk -> Work.inTurn(gather, passDown(node, own, Shares.of(share, chunks, chunk))));
          }
          // Sums that ran far ahead would leave the way down to finish alone, on half of the links.
          Credits ahead = new Credits(2 * (group.levels() + group.ranksOn(0)));
          Work receive = Work.receive(node.parent, own);
          return Work.together(
              Work.inTurn(
                  chunks,
                  chunk ->
                      Work.inTurn(
                          gather,
                          ahead.take(),
                          Work.send(node.parent, own, Shares.of(share, chunks, chunk)))),
              Work.inTurn(
                  chunks,
                  chunk ->
                      Work.inTurn(
                          receive,
                          passDown(node, own, Shares.of(share, chunks, chunk)),
                          ahead.give())));
        });
  }

  /** From the group's first rank, whose host feeds the trees of all the others. */
  static Work broadcast(RankGroup group, int rank, long bytes, int tag) {
    return eachStream(
        group,
        true,
        bytes,
        tag,
        (channel, half, share, own) -> spread(inTree(group, channel, rank, half, 1), own, share));
  }

  /** The same along each ring, which is a tree without branches. */
  static Work broadcastByRing(RankGroup group, int rank, long bytes, int tag) {
    RankGroup.Seat seat = group.seatOf(rank);
    return eachStream(
        group,
        true,
        bytes,
        tag,
        (channel, half, share, own) -> {
          int place = channel.placeOf(seat);
          return spread(
              new Node(
                  place == 0 ? NONE : channel.previous(seat),
                  place == group.size() - 1 ? IntList.of() : IntList.of(channel.next(seat))),
              own,
              share);
        });
  }

  /** The trees of an allreduce or else of a broadcast, for all ranks at once. */
  static List<Pipeline> trees(RankGroup group, long bytes, boolean isAllreduce) {
    int perChannel = streamsPerChannel(group, bytes);
    int streams = perChannel * group.channels();
    List<Pipeline> trees = new ArrayList<>();
    for (int index = 0; index < streams; index++) {
      RankGroup.Channel channel = group.channel(index / perChannel, !isAllreduce);
      IntList senders = new IntArrayList();
      IntList receivers = new IntArrayList();
      for (int rank : group.ranks()) {
        int parent =
            parentOf(group, channel, group.seatOf(rank), index % STREAMS, isAllreduce ? 0 : 1);
        if (parent != NONE) {
          senders.add(parent);
          receivers.add(rank);
        }
        if (parent != NONE && isAllreduce) {
          senders.add(rank);
          receivers.add(parent);
        }
      }
      long share = Shares.of(bytes, streams, index);
      int chunks = Shares.chunks(share);
      trees.add(
          new Pipeline(
              senders, receivers, chunks, (edge, chunk) -> Shares.before(share, chunks, chunk)));
    }
    return trees;
  }

  /** Each edge of a tree is used in so many directions. */
  static Outline outline(RankGroup group, long bytes, int ways) {
    int streams = streamsPerChannel(group, bytes) * group.channels();
    int chunks = Shares.chunks(bytes / streams);
    return new Outline(
        bytes / streams / chunks,
        chunks,
        (long) ways * streams * (group.hosts() - 1),
        ways * group.levels());
  }

  private static int streamsPerChannel(RankGroup group, long bytes) {
    return bytes / group.channels() < DOUBLED_FROM_BYTES ? STREAMS : 2 * STREAMS;
  }

  private static Work eachStream(
      RankGroup group, boolean isRooted, long bytes, int tag, StreamWork stream) {
    int perChannel = streamsPerChannel(group, bytes);
    int streams = perChannel * group.channels();
    return Work.together(
        streams,
        index ->
            stream.of(
                group.channel(index / perChannel, isRooted),
                index % STREAMS,
                Shares.of(bytes, streams, index),
                tag + index));
  }

  private static Work spread(Node node, int tag, long bytes) {
    int chunks = Shares.chunks(bytes);
    Work receive = node.parent == NONE ? Work.NOTHING : Work.receive(node.parent, tag);
    return Work.inTurn(
        chunks,
        chunk -> Work.inTurn(receive, passDown(node, tag, Shares.of(bytes, chunks, chunk))));
  }

  private static Work passDown(Node node, int tag, long bytes) {
    return Work.together(
        node.children.size(), child -> Work.send(node.children.getInt(child), tag, bytes));
  }

  /**
   * The binary tree is of the hosts from {@code firstHost} on. A host before those is above its
   * root.
   */
  private static Node inTree(
      RankGroup group, RankGroup.Channel channel, int rank, int half, int firstHost) {
    RankGroup.Seat seat = group.seatOf(rank);
    int depth = channel.depthOf(seat);
    IntStream below =
        depth + 1 < group.ranksOn(seat.host())
            ? IntStream.of(channel.next(seat))
            : IntStream.empty();
    int parent = parentOf(group, channel, seat, half, firstHost);
    if (depth > 0) {
      return new Node(parent, IntArrayList.toList(below));
    }
    BinaryTree tree = new BinaryTree(group.hosts() - firstHost, half);
    int own = seat.host() - firstHost;
    IntStream children = own < 0 ? tree.root().stream() : tree.childrenOf(own);
    return new Node(
        parent,
        IntArrayList.toList(
            IntStream.concat(children.map(child -> channel.rankAt(firstHost + child, 0)), below)));
  }

  private static int parentOf(
      RankGroup group, RankGroup.Channel channel, RankGroup.Seat seat, int half, int firstHost) {
    if (channel.depthOf(seat) > 0) {
      return channel.previous(seat);
    }
    int own = seat.host() - firstHost;
    int host =
        own < 0
            ? NONE
            : firstHost
                + new BinaryTree(group.hosts() - firstHost, half).parentOf(own).orElse(NONE);
    return host == NONE ? NONE : channel.rankAt(host, 0);
  }
}
