/**
 * Reads and writes on SRP disks. Start at {@link dev.weft.simulator.workload.io.IoLoads}. {@code
 * WriteLedger} judges whether what is read is what was written.
 */
package dev.weft.simulator.workload.io;
