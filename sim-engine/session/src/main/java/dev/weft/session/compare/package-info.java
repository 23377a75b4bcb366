/**
 * Runs one job or traffic step on several designs, and puts the results in one table. Start at
 * {@link dev.weft.session.compare.DesignStudy}.
 */
package dev.weft.session.compare;
