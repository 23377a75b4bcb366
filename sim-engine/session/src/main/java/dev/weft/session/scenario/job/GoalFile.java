package dev.weft.session.scenario.job;

import dev.weft.simulator.workload.goal.GoalSchedule;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.Decoding;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The GOAL file that a job names. It may be long, or a pipe, so it is read once for all runs. */
final class GoalFile {
  static final Key<GoalFile> KEY =
      new Key<>(
          "goal",
          ValueType.fileName().map(GoalFile::new),
          "a GOAL file, which gives the ranks and what each does");

  /** A schedule that can end, which takes at least {@code leastNs}. */
  record Contents(GoalSchedule schedule, Located<Integer> ranks, double leastNs) {}

  private final Located<String> name;
  private @Nullable Contents contents;

  private GoalFile(Located<String> name) {
    this.name = name;
  }

  synchronized Contents read() {
    if (contents == null) {
      Path path = TextFile.namedIn(name);
      Located<GoalSchedule> parsed =
          TextFile.stream(path, in -> GoalParser.parse(Decoding.reader(in), TextFile.source(path)));
      GoalSchedule schedule = parsed.value();
      contents =
          new Contents(
              schedule, new Located<>(schedule.ranks(), parsed.location()), schedule.rehearse());
    }
    return contents;
  }
}
