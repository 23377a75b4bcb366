package dev.weft.sim.transport;

import dev.weft.sim.link.Frame;

/** One end of a transport service. Software calls it, and it calls software back a little later. */
public abstract class QueuePair implements AutoCloseable {
  final Adapter adapter;
  Meter meter = Meter.NONE;
  private final int number;
  private int tag;
  private long receivedBytes;

  QueuePair(Adapter adapter, int number) {
    this.adapter = adapter;
    this.number = number;
  }

  public final int number() {
    return number;
  }

  public final void measureWith(Meter newMeter) {
    meter = newMeter;
  }

  /** Gives its packets a {@link Frame#tag} from now on. */
  public final void tagWith(int newTag) {
    tag = newTag;
  }

  /** The payload that it has taken, each packet counted once. */
  public final long receivedBytes() {
    return receivedBytes;
  }

  /** Gives up its number. Packets for it are dropped from now on. */
  @Override
  public final void close() {
    adapter.remove(this);
    shutDown(Work.Status.FLUSHED);
  }

  final Frame newFrame() {
    Frame frame = adapter.source.newFrame();
    frame.tag = tag;
    return frame;
  }

  final void count(Frame frame) {
    receivedBytes += frame.payloadBytes();
    meter.delivered(
        adapter.source,
        frame.sourceLid,
        frame.payloadBytes(),
        adapter.source.nowPs() - frame.departurePs);
  }

  /** Reads ahead for a packet that is about to arrive. */
  long warm(int depth) {
    return number;
  }

  abstract void receive(Frame frame);

  abstract void shutDown(Work.Status why);
}
