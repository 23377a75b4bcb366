/**
 * Lets stock tools and OpenSM run on a simulated fabric. A C library ({@link
 * dev.weft.passthrough.attach.AttachLibrary}) stands in for libibumad, and sends their MADs over a
 * Unix socket. Start at {@link dev.weft.passthrough.attach.AttachServer}; {@code AttachProtocol}
 * lists the requests.
 */
package dev.weft.passthrough.attach;
