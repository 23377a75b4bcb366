package dev.weft.management.srp;

import java.util.List;

/**
 * What a search from one local port found.
 *
 * @param targets in the order in which ibsrpdm lists them
 * @param problems the questions that went unanswered, behind which there may be more targets
 */
public record TargetSearchResult(List<SrpTarget> targets, List<String> problems) {
  public static final TargetSearchResult NOTHING = new TargetSearchResult(List.of(), List.of());
}
