package dev.weft.api.result;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code compare} found.
 *
 * @param kind {@code collective}, {@code training} or {@code traffic}
 * @param varied the keys, as they were given
 * @param seed the first of the {@code seeds}
 * @param fast true if the runs were in fast mode, and else null
 * @param rows the table, which is worked out from the runs of the {@code designs}
 * @param shard null unless this is one share of a study
 */
public record CompareResult(
    String kind,
    List<String> varied,
    long seed,
    int seeds,
    @Nullable Boolean fast,
    List<Row> rows,
    List<Design> designs,
    @Nullable StudyShare shard) {
  public static final String COLLECTIVE = "collective";
  public static final String TRAINING = "training";
  public static final String TRAFFIC = "traffic";

  /**
   * One design at one size, over the seeds whose runs completed. Its figures are null if none did,
   * and where its kind has none such.
   *
   * @param failure the first seed that failed, and the cause
   * @param bytes the size of a collective
   * @param timeNs of one collective, of one iteration, or of the traffic
   * @param busbw in GB/s
   * @param relative its speed beside that of the first design, so more is better
   * @param spreadPercent from the least to the greatest result, as a share of the mean. The result
   *     is the busbw, the time of an iteration, or the throughput. It is null with one run.
   */
  public record Row(
      String fabric,
      Map<String, String> values,
      String workload,
      int switches,
      int cables,
      int completed,
      int failed,
      Optional<String> failure,
      @Nullable Long bytes,
      @Nullable Range timeNs,
      @Nullable Range busbw,
      @Nullable Range throughputGbps,
      @Nullable Range slowestFlowGbps,
      @Nullable BigDecimal relative,
      @Nullable BigDecimal spreadPercent) {}

  /** One figure over the seeds. */
  public record Range(BigDecimal mean, BigDecimal min, BigDecimal max) {}

  /** One fabric with one value for each varied key. {@code workload} names what was measured. */
  public record Design(
      String fabric,
      Map<String, String> values,
      String workload,
      int switches,
      int cables,
      List<Run> runs) {
    public Design with(List<Run> others) {
      return new Design(fabric, values, workload, switches, cables, others);
    }
  }

  /** A run that failed has no figures. A sweep has one for each size. */
  public record Run(long seed, Optional<String> failure, List<Figures> figures) {}

  /** What one run measured. The parts mean what they do in a {@link Row}. */
  public record Figures(
      @Nullable Long bytes,
      long timeNs,
      @Nullable BigDecimal busbw,
      @Nullable BigDecimal throughputGbps,
      @Nullable BigDecimal slowestFlowGbps) {}

  public boolean hasFailed() {
    return rows.stream().anyMatch(row -> row.failed > 0);
  }
}
