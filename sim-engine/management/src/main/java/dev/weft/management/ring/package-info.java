/**
 * Hands work from other threads to the one that runs management logic. Start at {@link
 * dev.weft.management.ring.Inbox}.
 */
package dev.weft.management.ring;
