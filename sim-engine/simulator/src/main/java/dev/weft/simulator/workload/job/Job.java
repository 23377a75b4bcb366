package dev.weft.simulator.workload.job;

import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.topology.PortRef;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * A job as a step or a flag asks for it.
 *
 * @param placement gives the port of each rank's adapter as the job starts, and may draw from the
 *     run's seed
 * @param rounds run one after the other, and every rank ends one before any begins the next. A
 *     sweep has one for each size.
 * @param iterations how often each round's phases are repeated
 * @param partition the partition's number; without one, the first that two ends share
 */
public record Job(
    String name,
    Function<SplittableRandom, List<PortRef>> placement,
    List<List<Phase>> rounds,
    int iterations,
    OptionalInt serviceLevel,
    OptionalInt partition,
    QpAttributes.RetryPolicy retryPolicy) {}
