/**
 * The devices and cables of a topology. Start at {@link dev.weft.simulator.fabric.Devices}; the
 * subpackages model one device or link.
 */
package dev.weft.simulator.fabric;
