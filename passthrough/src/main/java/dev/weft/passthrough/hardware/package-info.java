/**
 * The session on the real fabric, and the files in which its manager keeps state. Start at {@link
 * dev.weft.passthrough.hardware.HardwareSession}.
 */
package dev.weft.passthrough.hardware;
