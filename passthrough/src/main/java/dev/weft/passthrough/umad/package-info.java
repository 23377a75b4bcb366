/**
 * The MAD port and the clock of a real fabric, through libibumad. Start at {@link
 * dev.weft.passthrough.umad.RealFabric}, which runs management logic on a {@link
 * dev.weft.passthrough.umad.UmadPort}.
 */
package dev.weft.passthrough.umad;
