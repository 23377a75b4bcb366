/**
 * Unicast routing. A {@link dev.weft.management.routing.RoutingEngine} turns a graph of switches
 * into a {@link dev.weft.management.routing.RoutingPlan}. Start at {@link
 * dev.weft.management.routing.AutoEngine}. {@link dev.weft.management.routing.RouteHistory} repairs
 * a plan after a change, and moves few routes.
 */
package dev.weft.management.routing;
