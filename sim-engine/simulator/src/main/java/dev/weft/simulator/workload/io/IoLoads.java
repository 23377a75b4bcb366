package dev.weft.simulator.workload.io;

import dev.weft.simulator.figures.StepRegister;
import dev.weft.simulator.host.Hosts;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.scsi.SparseMedium;
import dev.weft.simulator.host.srp.targets.SrpTargets;
import dev.weft.simulator.workload.traffic.LoadHistory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The I/O loads of a run, and the ledger of each volume that they use. */
public final class IoLoads {
  final HostContext context;
  final Hosts hosts;

  final StepRegister<IoFigures> register = new StepRegister<>();
  final SrpTargets targets;
  final Supplier<LoadHistory> history;
  private final Map<String, WriteLedger> ledgers = new TreeMap<>();
  private Optional<String> firstCorruption = Optional.empty();
  private boolean hasVerifiedRead;

  public IoLoads(
      HostContext context, Hosts hosts, SrpTargets targets, Supplier<LoadHistory> history) {
    this.history = history;
    this.context = context;
    this.hosts = hosts;
    this.targets = targets;
  }

  /** {@code onFailure} gets the cause, at the end of a load that did not complete. */
  public void start(IoLoad load, Consumer<String> onFailure) {
    new IoJob(this, load, onFailure).start();
  }

  /** Keeps the figures of every load from now on, for a report. */
  public Supplier<List<IoFigures>> keepAll() {
    return register.keepAll();
  }

  /** Those of the latest load of this name. */
  public Optional<IoFigures> figures(String name) {
    return register.latest(name);
  }

  /** Whether a read has been verified, or a verified write acknowledged. */
  public boolean hasVerifiedData() {
    return hasVerifiedRead || ledgers.values().stream().anyMatch(WriteLedger::hasAcknowledged);
  }

  /**
   * The first read that was wrong or, failing that, the first sector that is wrong on its medium.
   */
  public Optional<String> corruption() {
    Optional<String> fault = firstCorruption;
    for (Map.Entry<String, WriteLedger> each : ledgers.entrySet()) {
      // What a real target holds is known only from reads.
      if (targets.medium(each.getKey()).isPresent()) {
        fault = fault.or(() -> each.getValue().audit().map(how -> each.getKey() + ": " + how));
      }
    }
    return fault;
  }

  WriteLedger ledger(String volume) {
    return ledgers.computeIfAbsent(
        volume,
        name ->
            new WriteLedger(
                name,
                targets.medium(name).orElseGet(() -> new SparseMedium(new SparseMedium.Room(0)))));
  }

  void noteVerified(Optional<String> fault) {
    hasVerifiedRead = true;
    firstCorruption = firstCorruption.or(() -> fault);
  }
}
