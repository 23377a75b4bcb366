package dev.weft.api;

import java.time.Duration;

/**
 * One line of the timeline. Its wording may change from release to release.
 *
 * @param time since the end of the first sweep, so that bring-up has negative times
 * @param kind what happened, such as {@code sweep_started}. Unlike the text, it stays the same.
 */
public record Happening(Duration time, String source, String text, String kind) {}
