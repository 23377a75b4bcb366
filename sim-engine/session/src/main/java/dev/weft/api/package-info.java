/** Public: simulating a fabric from a Java program. Start at {@link dev.weft.api.Fabric}. */
package dev.weft.api;
