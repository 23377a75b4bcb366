/**
 * The HTML report. Its scripts are among the resources. Start at {@link dev.weft.cli.report.Page}.
 */
package dev.weft.cli.report;
