/**
 * The boundary between weft and native InfiniBand software. {@code hardware} and {@code umad} run
 * weft on a real fabric, and {@code attach} runs real tools on a simulated one. This package holds
 * what they share, such as Linux's {@link dev.weft.passthrough.UmadHeader}.
 */
package dev.weft.passthrough;
