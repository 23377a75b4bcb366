package dev.weft.cli.text;

import dev.weft.cli.output.Terminal;
import dev.weft.session.result.FuzzResult;
import dev.weft.session.scenario.fuzz.FuzzTrial;
import dev.weft.topology.text.Words;
import java.util.List;

/** What {@code fuzz} found, for people. */
public final class FuzzSummary {
  private FuzzSummary() {}

  public static void print(FuzzResult result, Terminal terminal) {
    List<FuzzResult.Failure> failures = result.failures();
    terminal.println(
        "%s: %s, %s failed"
            .formatted(
                result.name(),
                Words.count(result.seeds(), "seed"),
                failures.isEmpty() ? "none" : Words.number(failures.size())));
    Words.abridge(
            failures.stream()
                .map(
                    failure ->
                        "seed "
                            + failure.seed()
                            + ": "
                            + failure.invariant()
                            + ": "
                            + failure.actual())
                .toList())
        .forEach(line -> terminal.println("  " + line));
    List<String> faults = result.shrunkenFaults();
    if (faults != null) {
      terminal.println("");
      terminal.println(
          "Seed "
              + failures.get(0).seed()
              + " shrinks to "
              + Words.count(faults.size(), "fault")
              + ":");
      faults.forEach(fault -> terminal.println("  " + fault));
      terminal.println("  => " + result.shrunkenFailure());
      String assertions =
          failures.get(0).invariant().equals(FuzzTrial.Breach.CRASH) ? "WEFT_JAVA_OPTS=-ea " : "";
      terminal.println("Replay it with: " + assertions + "weft run " + result.file().orElseThrow());
    }
  }
}
