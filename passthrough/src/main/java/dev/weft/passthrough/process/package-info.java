/**
 * Child processes and signals. {@link dev.weft.passthrough.process.ChildProcess} runs the command
 * of {@code exec} and relays signals to it. {@link dev.weft.passthrough.process.StopSignal} lets a
 * server close what it holds before it ends.
 */
package dev.weft.passthrough.process;
