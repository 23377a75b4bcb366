package dev.weft.cli.options;

import static java.util.Objects.requireNonNull;

import dev.weft.cli.report.HtmlReport;
import dev.weft.cli.report.Page;
import dev.weft.session.spec.OverwriteGuard;
import dev.weft.topology.output.OutputFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that asks for an HTML report. */
public final class ReportOption {
  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write one HTML page that draws the fabric and works offline.")
  private @Nullable Path file;

  public boolean isWanted() {
    return file != null;
  }

  /** A place that cannot be written is better refused before the work than after it. */
  public void prepare(OverwriteGuard guard) throws IOException {
    if (file != null) {
      OutputFiles.checkPlace(file);
      guard.refuse("--report", file);
    }
  }

  public void write(Page page, OverwriteGuard guard) throws IOException {
    prepare(guard);
    OutputFiles.write(Map.of(requireNonNull(file), out -> HtmlReport.write(page, out)));
  }
}
