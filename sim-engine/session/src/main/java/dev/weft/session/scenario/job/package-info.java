/**
 * The {@code job} step and its expectation. Start at {@link
 * dev.weft.session.scenario.job.StartJob}.
 */
package dev.weft.session.scenario.job;
