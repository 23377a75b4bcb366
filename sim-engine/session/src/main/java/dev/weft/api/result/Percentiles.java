package dev.weft.api.result;

/**
 * The least, the median, the 99th percentile and the greatest. All are 0 if nothing was measured.
 */
public record Percentiles<T>(T min, T p50, T p99, T max) {}
