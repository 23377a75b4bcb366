package dev.weft.api.result;

import java.util.List;
import java.util.Optional;

/** The figures of one ping step. It has no {@code rttNs} if nothing was answered. */
public record PingResult(
    String name,
    long sent,
    long answered,
    long lost,
    Optional<Percentiles<Long>> rttNs,
    long longestWaitNs,
    List<String> problems) {}
