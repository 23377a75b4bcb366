/**
 * The result records that are not part of the Java API. Their components are the keys of {@code
 * --json}, so add to them, but change none. Start at {@link dev.weft.session.result.RunResult}.
 */
package dev.weft.session.result;
