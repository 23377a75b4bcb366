/**
 * Reads a subnet with directed-route SMPs. {@link dev.weft.management.discovery.Discovery} builds a
 * {@link dev.weft.management.discovery.Subnet}, and {@link dev.weft.management.discovery.SmpClient}
 * sends every Get and Set.
 */
package dev.weft.management.discovery;
