package dev.weft.cli.report;

import dev.weft.api.result.CompareResult;
import dev.weft.cli.text.CompareSummary;
import java.util.List;

/** The data of the HTML report of {@code compare}, as its script reads them. */
public record ComparePage(
    String title,
    String kind,
    List<CompareSummary.Column> columns,
    List<String> failures,
    List<CompareResult.Row> rows) {
  public static ComparePage of(CompareResult result) {
    return new ComparePage(
        CompareSummary.title(result),
        result.kind(),
        CompareSummary.columns(result),
        CompareSummary.failures(result),
        result.rows());
  }
}
