/**
 * What the {@code srp} commands ask of a host. Start at {@link
 * dev.weft.session.storage.SrpQuestions}.
 */
package dev.weft.session.storage;
