package dev.weft.simulator.host.srp.initiator;

import dev.weft.simulator.host.srp.iu.CommandIu;
import dev.weft.simulator.host.srp.iu.DataBuffer;
import dev.weft.simulator.host.srp.iu.MemoryDescriptor;
import dev.weft.simulator.verbs.Adapter;
import dev.weft.simulator.verbs.MemoryRegion;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One sending of a command. Its memory is open to the target until it is released. */
final class CommandAttempt {
  /** A longer buffer lies in several runs, and so takes indirect descriptors. */
  private static final int RUN_BYTES = 128 << 10;

  private static final int NO_KEY = 0;

  final ScsiRequest request;
  final long tag;
  final long sentNs;
  final MemoryRegion memory;

  boolean isBeingAborted;

  private final Adapter adapter;
  private int key = NO_KEY;
  private int tableKey = NO_KEY;

  CommandAttempt(ScsiRequest request, long tag, long sentNs, Adapter adapter) {
    this.request = request;
    this.tag = tag;
    this.sentNs = sentNs;
    this.adapter = adapter;
    memory = request.buffer().get();
  }

  /** Registers the memory, and describes it. */
  CommandIu open(InitiatorLimits limits) {
    return new CommandIu(
        tag,
        request.lun(),
        request.cdb(),
        request.cdb().isWrite(),
        memory.length() == 0 ? DataBuffer.NONE : describe(limits));
  }

  void release() {
    if (key != NO_KEY) {
      adapter.deregister(key);
    }
    if (tableKey != NO_KEY) {
      adapter.deregister(tableKey);
    }
  }

  private DataBuffer describe(InitiatorLimits limits) {
    int length = (int) memory.length();
    int run = Math.max(RUN_BYTES, (length + limits.descriptors() - 1) / limits.descriptors());
    key = adapter.register(memory);
    if (length <= run) {
      return DataBuffer.direct(new MemoryDescriptor(0, key, length));
    }
    List<MemoryDescriptor> all =
        IntStream.iterate(0, at -> at < length, at -> at + run)
            .mapToObj(at -> new MemoryDescriptor(at, key, Math.min(run, length - at)))
            .toList();
    byte[] table = MemoryDescriptor.table(all);
    tableKey = adapter.register(MemoryRegion.of(table));
    return new DataBuffer(
        length,
        all.subList(0, Math.min(all.size(), limits.listed())),
        Optional.of(new MemoryDescriptor(0, tableKey, table.length)));
  }
}
