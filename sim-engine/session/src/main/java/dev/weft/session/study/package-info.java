/**
 * Shares a study out among the tasks of a job array, and merges their results. Start at {@link
 * dev.weft.session.study.ShareRequest}.
 */
package dev.weft.session.study;
