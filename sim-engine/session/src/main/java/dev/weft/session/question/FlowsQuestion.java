package dev.weft.session.question;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.session.Question;
import dev.weft.session.ScenarioRun;
import dev.weft.session.Session;
import dev.weft.session.SimulatedSession;
import dev.weft.session.result.RunResult;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.workload.traffic.FlowRecord;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import dev.weft.topology.output.CsvRows;
import dev.weft.topology.output.PendingFile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a simulated fabric as {@link RunQuestion} does, and writes a row of CSV as each flow ends.
 */
public record FlowsQuestion(Path file) implements Question<RunResult> {
  private static final List<String> COLUMNS =
      List.of(
          "step",
          "from",
          "to",
          "bytes",
          "messages",
          "start_ns",
          "end_ns",
          "gbps",
          "status",
          "failure",
          "retransmissions",
          "congestion");

  /** Keeps its first error for the end, since the engine's thread could do nothing about it. */
  private static final class Rows {
    private final Writer out;
    private final SimulatedSession session;
    private @Nullable IOException error;

    Rows(Writer out, SimulatedSession session) {
      this.out = out;
      this.session = session;
    }

    void add(FlowRecord flow) {
      if (error == null) {
        try {
          write(flow);
        } catch (IOException e) {
          error = e;
        }
      }
    }

    void finish() throws IOException {
      if (error != null) {
        throw error;
      }
      out.flush();
    }

    private void write(FlowRecord flow) throws IOException {
      Topology topology = session.spec().topology();
      long zeroNs = session.readScenario(ScenarioRun::zeroNs);
      CsvRows.write(
          out,
          CsvRows.text(flow.step()),
          CsvRows.text(topology.name(flow.from())),
          flow.to().map(topology::name).map(CsvRows::text).orElse(""),
          flow.bytes(),
          flow.messages(),
          flow.startPs() / Picos.NANOSECOND - zeroNs,
          flow.endPs() / Picos.NANOSECOND - zeroNs,
          BigDecimal.valueOf(Math.round(flow.gbps() * 1e6), 6).toPlainString(),
          flow.failure().isEmpty() ? "completed" : "failed",
          flow.failure().map(CsvRows::text).orElse(""),
          flow.retransmissions(),
          role(flow));
    }

    private static String role(FlowRecord flow) {
      if (flow.isCause()) {
        return flow.isVictim() ? "both" : "cause";
      }
      return flow.isVictim() ? "victim" : "";
    }
  }

  @Override
  public RunResult answer(Session session) {
    if (!(session instanceof SimulatedSession simulated)) {
      throw Location.of("--flows").error("only a simulated fabric has flows to write");
    }
    try (PendingFile draft = new PendingFile(file, false)) {
      Rows rows =
          new Rows(new BufferedWriter(new OutputStreamWriter(draft.out(), UTF_8)), simulated);
      CsvRows.write(rows.out, COLUMNS.toArray());
      simulated.operate(
          (testbed, done) -> {
            testbed.traffic().recordFlows(rows::add);
            done.accept(true);
          });
      RunResult result = new RunQuestion().answer(session);
      rows.finish();
      draft.publish();
      return result;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
