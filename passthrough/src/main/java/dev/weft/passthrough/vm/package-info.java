/**
 * Boots a real Linux kernel under QEMU in the place of a simulated host. This is the half in the
 * process of {@code exec}; the half in the fabric's server is {@code passthrough.guest}.
 *
 * <p>Start at {@link dev.weft.passthrough.vm.VirtualMachine}. What runs inside it is in {@code
 * src/main/linux}, and {@link dev.weft.passthrough.vm.GuestImage} builds that on first use.
 */
package dev.weft.passthrough.vm;
