package dev.weft.cli.options;

import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.SrpInitiator;
import dev.weft.passthrough.hardware.RealSrpHost;
import dev.weft.session.SimulatedSession;
import dev.weft.session.storage.SimulatedSrpHost;
import dev.weft.session.storage.SrpHost;
import dev.weft.session.storage.SrpResult;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that the srp commands share, and the host and ports that they choose. */
public final class SrpOptions {
  @Option(names = "--json", description = "Report as JSON.")
  private boolean json;

  @Mixin private SessionOptions options;

  public boolean isJson() {
    return json;
  }

  public FabricSource source() {
    return options.source();
  }

  public boolean isHardware() {
    return source().isHardwareWithPortsInFiles();
  }

  /** Asks about the ports that the flags choose, of which there is at least one. */
  public <R> R ask(
      Terminal terminal, boolean apply, BiFunction<SrpHost, List<PortName>, R> question) {
    if (!isHardware()) {
      return askSimulated(terminal, question::apply);
    }
    RealSrpHost host = new RealSrpHost(source().readForHardware(terminal), this::allows, !apply);
    return question.apply(host, host.ports().stream().filter(this::allows).toList());
  }

  public <R> R askSimulated(
      Terminal terminal, BiFunction<SimulatedSrpHost, List<PortName>, R> question) {
    try (SimulatedSession session = boot(terminal)) {
      SimulatedSrpHost host = new SimulatedSrpHost(session);
      return question.apply(host, choose(host.read(SrpInitiator::ports), host.vantage()));
    }
  }

  /**
   * Errors go to standard error, whichever form the report takes. Returns whether there were none.
   */
  public <R extends Record> boolean show(
      SrpResult<R> result, Terminal terminal, BiConsumer<R, Terminal> renderer) throws IOException {
    result.errors().forEach(terminal::error);
    terminal.show(result.report(), json, renderer);
    return result.errors().isEmpty();
  }

  /** Whether {@code -C} and {@code -P} leave a port. */
  public boolean allows(PortName port) {
    return source().chooses(port.hca(), port.number());
  }

  /** {@code --on} may name the host, one adapter or one port. */
  private List<PortName> choose(List<PortName> all, PortName named) {
    String on = options.on().orElse("");
    Predicate<PortName> isNamed =
        on.contains(":")
            ? named::equals
            : port -> !on.contains("/") || port.hca().equals(named.hca());
    List<PortName> chosen = all.stream().filter(isNamed).filter(this::allows).toList();
    if (chosen.isEmpty()) {
      throw source()
          .misuse(
              "-C and -P choose no port of %s; %s has %s"
                  .formatted(
                      on.isEmpty() ? named.host() : on, named.host(), PortName.withoutHost(all)));
    }
    return chosen;
  }

  private SimulatedSession boot(Terminal terminal) {
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      return options.bootToLook(terminal, progress.observer());
    }
  }
}
