/**
 * The software of simulated hosts. Start at {@link dev.weft.simulator.host.Host}.
 *
 * <p>The subpackages are layered as in Linux: {@code mad}, then {@code cm}, then {@code core},
 * which puts them together for one port, and then the drivers {@code ipoib} and {@code srp}. All of
 * it runs on the engine's thread, between windows, so none of it needs a lock.
 */
package dev.weft.simulator.host;
