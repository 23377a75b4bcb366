/**
 * What OpenSM's files have in common, and the syntax and defaults of opensm.conf. Start at {@link
 * dev.weft.management.opensm.OpenSmConf}.
 */
package dev.weft.management.opensm;
