package dev.weft.api.routing;

/**
 * A routing engine of your own. Name the class in {@code
 * META-INF/services/dev.weft.api.routing.Router}, and {@code --routing} and the fabric file take it
 * like a built-in one, on real hardware too.
 */
public interface Router {
  /** What {@code --routing} calls it: letters, digits, {@code -} and {@code _}. */
  String name();

  /**
   * Routes every destination from every switch but its home, where it is routed already. This is
   * called for each sweep that finds a change, perhaps by several threads at once for different
   * subnets. Equal subnets should get equal routes, or a seed will no longer repeat a run.
   */
  void route(RoutingTask task);
}
