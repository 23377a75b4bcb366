/**
 * Public: the answers of the Java API. Each record has the keys of its command's {@code --json} as
 * its components, and may gain more in a later release.
 */
package dev.weft.api.result;
